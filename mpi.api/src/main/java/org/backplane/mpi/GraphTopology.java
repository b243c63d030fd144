package org.backplane.mpi;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An immutable graph whose nodes are numbered from 0. Edges are directed, and may repeat or loop.
 *
 * <p>MPI describes a graph by two arrays (section 7.5.3): {@code edges} lists the neighbours of node 0, then of node 1
 * and so on, and {@code index[n]} counts the edges of nodes 0 to n. The factories throw
 * {@link IllegalArgumentException}, naming the entry, for a graph that is not well formed.
 */
public final class GraphTopology {
    private final int[] index;
    private final int[] edges;

    private GraphTopology(int[] index, int[] edges) {
        int end = 0;
        for (int node = 0; node < index.length; node++) {
            if (index[node] < end) {
                throw new IllegalArgumentException("index[" + node + "] is " + index[node] + ", which is below " + end
                        + "; the index counts the edges of a node and of all nodes before it");
            }
            end = index[node];
        }
        if (end != edges.length) {
            throw new IllegalArgumentException(
                    "the index counts " + end + " edges, but " + edges.length + " are given; the two must agree");
        }
        this.index = index;
        this.edges = edges;
        for (int node = 0; node < index.length; node++) {
            for (int neighbour : neighbours(node)) {
                if (neighbour < 0 || neighbour >= index.length) {
                    throw new IllegalArgumentException("node " + node + " has neighbour " + neighbour
                            + ", but the graph's nodes are 0 to " + (index.length - 1));
                }
            }
        }
    }

    /** The graph in which node n has the neighbours {@code adjacency[n]}. */
    public static GraphTopology of(int[]... adjacency) {
        int[] index = new int[adjacency.length];
        int end = 0;
        for (int node = 0; node < index.length; node++) {
            end = Math.addExact(end, adjacency[node].length);
            index[node] = end;
        }
        return new GraphTopology(
                index, Arrays.stream(adjacency).flatMapToInt(Arrays::stream).toArray());
    }

    /** The graph that MPI's two arrays describe. */
    public static GraphTopology fromIndex(int[] index, int[] edges) {
        return new GraphTopology(index.clone(), edges.clone());
    }

    public int nodeCount() {
        return index.length;
    }

    /** The number of edges that leave nodes 0 to {@code node}. */
    public int index(int node) {
        return index[checked("node", node, index.length)];
    }

    /** The whole cumulative index. */
    public int[] index() {
        return index.clone();
    }

    public int edgeCount() {
        return edges.length;
    }

    /** The node to which an edge leads. */
    public int edge(int position) {
        return edges[checked("edge", position, edges.length)];
    }

    /** The nodes to which all the edges lead. */
    public int[] edges() {
        return edges.clone();
    }

    /** The nodes to which a node's edges lead, in the order in which they were given. */
    public int[] neighbours(int node) {
        int end = index(node);
        return Arrays.copyOfRange(edges, node == 0 ? 0 : index[node - 1], end);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof GraphTopology that
                && Arrays.equals(index, that.index)
                && Arrays.equals(edges, that.edges);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(index) + Arrays.hashCode(edges);
    }

    @Override
    public String toString() {
        return "GraphTopology"
                + Arrays.deepToString(IntStream.range(0, nodeCount())
                        .mapToObj(this::neighbours)
                        .toArray());
    }

    private static int checked(String what, int value, int count) {
        if (value < 0 || value >= count) {
            throw new IllegalArgumentException(
                    what + " " + value + " is not in a graph that has " + count + " " + what + "s");
        }
        return value;
    }
}
