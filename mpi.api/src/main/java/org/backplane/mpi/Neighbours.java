package org.backplane.mpi;

import java.util.Arrays;

/** An immutable list of the ranks at the other end of one rank's edges, with or without weights. Ranks may repeat. */
public final class Neighbours {
    private final int[] ranks;
    private final int[] weights;
    private final boolean weighted;

    private Neighbours(int[] ranks, int[] weights, boolean weighted) {
        if (ranks.length != weights.length) {
            throw new IllegalArgumentException(
                    "there are " + ranks.length + " neighbours and " + weights.length + " weights; give one for each");
        }
        for (int i = 0; i < ranks.length; i++) {
            if (ranks[i] < 0 || weights[i] < 0) {
                throw new IllegalArgumentException("neighbour " + i + " has rank " + ranks[i] + " and weight "
                        + weights[i] + "; neither may be negative");
            }
        }
        this.ranks = ranks;
        this.weights = weights;
        this.weighted = weighted;
    }

    /** Neighbours without weights. */
    public static Neighbours of(int... ranks) {
        int[] ones = new int[ranks.length];
        Arrays.fill(ones, 1);
        return new Neighbours(ranks.clone(), ones, false);
    }

    /** Neighbours with a weight each, which says how much traffic to expect on the edge. */
    public static Neighbours weighted(int[] ranks, int[] weights) {
        return new Neighbours(ranks.clone(), weights.clone(), true);
    }

    public int size() {
        return ranks.length;
    }

    public int[] ranks() {
        return ranks.clone();
    }

    /** The weight of each edge, which is 1 if none was given. */
    public int[] weights() {
        return weights.clone();
    }

    public boolean isWeighted() {
        return weighted;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Neighbours that
                && weighted == that.weighted
                && Arrays.equals(ranks, that.ranks)
                && Arrays.equals(weights, that.weights);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(ranks) + Arrays.hashCode(weights);
    }

    @Override
    public String toString() {
        return "Neighbours" + Arrays.toString(ranks) + (weighted ? " weighing " + Arrays.toString(weights) : "");
    }
}
