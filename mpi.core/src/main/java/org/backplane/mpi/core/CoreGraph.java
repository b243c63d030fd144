package org.backplane.mpi.core;

import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.spi.Structure;

/** A communicator on a graph that every rank knows. */
final class CoreGraph extends CoreCommunicator implements Graph {
    private final GraphTopology topology;

    CoreGraph(Consumer consumer, Link link, GraphTopology topology) {
        super(consumer, link);
        this.topology = topology;
    }

    @Override
    public GraphTopology topology() {
        return topology;
    }

    @Override
    public Graph duplicate() {
        return derive("duplicate", Structure::duplicate, (owner, made) -> new CoreGraph(owner, made, topology));
    }
}
