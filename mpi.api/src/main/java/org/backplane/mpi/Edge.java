package org.backplane.mpi;

/**
 * A directed edge between two ranks of a {@link DistributedGraph}.
 *
 * @param weight how much traffic to expect on it, from 0
 */
public record Edge(int source, int destination, int weight) {
    public Edge {
        if (source < 0 || destination < 0 || weight < 0) {
            throw new IllegalArgumentException("the edge from " + source + " to " + destination + " has weight "
                    + weight + "; ranks and weights must not be negative");
        }
    }

    /** An edge of weight 1. */
    public Edge(int source, int destination) {
        this(source, destination, 1);
    }
}
