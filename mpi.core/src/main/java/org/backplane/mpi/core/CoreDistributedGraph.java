package org.backplane.mpi.core;

import java.util.Map;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Structure;

/** A communicator on a graph whose edges only the provider knows. */
final class CoreDistributedGraph extends AbstractTopological implements DistributedGraph {
    CoreDistributedGraph(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public Neighbours sources() {
        return ask("sources", structure -> structure.neighbours(true));
    }

    @Override
    public Neighbours destinations() {
        return ask("destinations", structure -> structure.neighbours(false));
    }

    @Override
    public DistributedGraph duplicate() {
        return copy(Structure::duplicate, CoreDistributedGraph::new);
    }

    @Override
    public DistributedGraph duplicate(Map<String, String> hints) {
        return copy(hinting(hints), CoreDistributedGraph::new);
    }

    @Override
    public Duplication<DistributedGraph> startDuplicate() {
        return startDuplicate(DistributedGraph.class, CoreDistributedGraph::new);
    }

    @Override
    Derivation layout() {
        Neighbours sources = sources();
        Neighbours destinations = destinations();
        return structure -> structure.distributedGraph(sources, destinations, false);
    }

    @Override
    Neighbourhood findNeighbourhood(Structure structure) {
        return Neighbourhood.graph(
                structure.neighbours(true).ranks(), structure.neighbours(false).ranks());
    }
}
