package org.backplane.mpi.core;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.backplane.mpi.spi.Structure;

/** A communicator on a graph that every rank knows. */
final class CoreGraph extends AbstractTopological implements Graph {
    private final GraphTopology topology;
    private volatile boolean symmetric;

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
        return copy(Structure::duplicate, (owner, made) -> new CoreGraph(owner, made, topology));
    }

    @Override
    public Graph duplicate(Map<String, String> hints) {
        return copy(hinting(hints), (owner, made) -> new CoreGraph(owner, made, topology));
    }

    @Override
    public Duplication<Graph> startDuplicate() {
        return startDuplicate(Graph.class, (owner, made) -> new CoreGraph(owner, made, topology));
    }

    @Override
    Derivation layout() {
        return structure -> structure.graph(topology, false);
    }

    @Override
    Neighbourhood findNeighbourhood(Structure structure) {
        return Neighbourhood.graph(neighbours(), neighbours());
    }

    @Override
    Neighbourhood neighbourhood(Lane lane) {
        if (!symmetric) {
            checkSymmetry();
            symmetric = true;
        }
        return super.neighbourhood(lane);
    }

    /** Every rank checks the whole graph, so that all refuse alike. */
    private void checkSymmetry() {
        Map<List<Integer>, Integer> surplus = new HashMap<>();
        for (int node = 0; node < topology.nodeCount(); node++) {
            for (int other : topology.neighbours(node)) {
                surplus.merge(
                        List.of(Math.min(node, other), Math.max(node, other)),
                        Integer.compare(node, other),
                        Integer::sum);
            }
        }
        surplus.forEach((pair, difference) -> {
            if (difference != 0) {
                throw new Failure(
                        ErrorClass.TOPOLOGY,
                        "the nodes " + pair + " do not list each other equally often; give each edge in both"
                                + " directions, or use a distributed graph");
            }
        });
    }
}
