package org.backplane.rcp;

import java.util.ArrayList;
import java.util.List;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Edge;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Neighbours;

/**
 * How the ranks of a communicator are joined: an immutable value, which outlives the communicator. The topology part
 * offers each one that is registered as a service of this type, and shows the newest.
 */
public sealed interface Topology {
    /** What the user knows the communicator by. */
    String name();

    /** The number of ranks. */
    int size();

    /** Describes a communicator. For a {@link DistributedGraph}, whose ranks know only their own edges, collective. */
    static Topology of(String name, Communicator communicator) {
        if (communicator instanceof Cartesian grid) {
            return new Grid(name, grid.axes());
        } else if (communicator instanceof Graph graph) {
            return new WholeGraph(name, graph.topology());
        } else if (communicator instanceof DistributedGraph graph) {
            return new Distributed(name, graph.size(), allEdges(graph));
        }
        return new Plain(name, communicator.size());
    }

    private static List<Edge> allEdges(DistributedGraph graph) {
        Neighbours own = graph.destinations();
        List<int[][]> all = graph.objects().allGather(new int[][] {own.ranks(), own.weights()}, int[][].class);
        List<Edge> edges = new ArrayList<>();
        for (int source = 0; source < all.size(); source++) {
            int[] destinations = all.get(source)[0];
            int[] weights = all.get(source)[1];
            for (int i = 0; i < destinations.length; i++) {
                edges.add(new Edge(source, destinations[i], weights[i]));
            }
        }
        return edges;
    }

    private static void requireRanks(long size) {
        if (size < 1 || size > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("a topology must have 1 to " + Integer.MAX_VALUE + " ranks");
        }
    }

    /** A communicator that has no topology. */
    record Plain(String name, int size) implements Topology {
        public Plain {
            requireRanks(size);
        }
    }

    /** That of a {@link Cartesian}. */
    record Grid(String name, List<Axis> axes) implements Topology {
        public Grid {
            axes = List.copyOf(axes);
            long cells = 1;
            for (Axis axis : axes) {
                cells *= axis.length();
                requireRanks(cells);
            }
        }

        @Override
        public int size() {
            return axes.stream().mapToInt(Axis::length).reduce(1, Math::multiplyExact);
        }
    }

    /** That of a {@link Graph}. */
    record WholeGraph(String name, GraphTopology graph) implements Topology {
        public WholeGraph {
            requireRanks(graph.nodeCount());
        }

        @Override
        public int size() {
            return graph.nodeCount();
        }
    }

    /** That of a {@link DistributedGraph}, with the edges of all its ranks. */
    record Distributed(String name, int size, List<Edge> edges) implements Topology {
        public Distributed {
            requireRanks(size);
            edges = List.copyOf(edges);
            for (Edge edge : edges) {
                if (Math.max(edge.source(), edge.destination()) >= size) {
                    throw new IllegalArgumentException(edge + " leaves the ranks, which are 0 to " + (size - 1));
                }
            }
        }
    }
}
