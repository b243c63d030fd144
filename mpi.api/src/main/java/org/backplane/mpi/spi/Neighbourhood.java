package org.backplane.mpi.spi;

/** The ranks from which one rank takes, and to which it gives, in a neighbourhood call. Some may be {@code NO_RANK}. */
public final class Neighbourhood {
    /** That of a communicator without a topology. */
    public static final Neighbourhood NONE = graph(new int[0], new int[0]);

    private final int[] sources;
    private final int[] destinations;
    private final boolean grid;

    private Neighbourhood(int[] sources, int[] destinations, boolean grid) {
        this.sources = sources.clone();
        this.destinations = destinations.clone();
        this.grid = grid;
    }

    /** Of several edges between two ranks, the first that one lists is the first that the other does, and so on. */
    public static Neighbourhood graph(int[] sources, int[] destinations) {
        return new Neighbourhood(sources, destinations, false);
    }

    /** For each axis the rank behind and the rank ahead. Block {@code i} is the neighbour's block {@code i ^ 1}. */
    public static Neighbourhood grid(int[] neighbours) {
        return new Neighbourhood(neighbours, neighbours, true);
    }

    public boolean isGrid() {
        return grid;
    }

    public int sources() {
        return sources.length;
    }

    public int source(int block) {
        return sources[block];
    }

    public int destinations() {
        return destinations.length;
    }

    public int destination(int block) {
        return destinations[block];
    }

    /** The block that a rank gives to itself and takes as this one, or -1 if this one comes from elsewhere. */
    public int ownBlock(int rank, int taken) {
        if (sources[taken] != rank) {
            return -1;
        } else if (grid) {
            return taken ^ 1;
        }
        int given = -1;
        for (int block = 0; block <= taken; block++) {
            if (sources[block] == rank) {
                do {
                    given++;
                } while (given < destinations.length && destinations[given] != rank);
            }
        }
        return given < destinations.length ? given : -1;
    }
}
