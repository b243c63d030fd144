package org.backplane.mpi.spi;

/**
 * The collective calls. Those that end in {@code _V} describe by blocks each side that has a block for each rank, and
 * those that end in {@code _W} by a list of spans.
 */
public enum Collective {
    BARRIER("barrier", Flow.NONE, Shape.WHOLE),
    BROADCAST("broadcast", Flow.FROM_ROOT, Shape.WHOLE),
    GATHER("gather", Flow.TO_ROOT, Shape.GATHERED),
    GATHER_V("gather", Flow.TO_ROOT, Shape.GATHERED),
    SCATTER("scatter", Flow.FROM_ROOT, Shape.SCATTERED),
    SCATTER_V("scatter", Flow.FROM_ROOT, Shape.SCATTERED),
    ALL_GATHER("allGather", Flow.AMONG_ALL, Shape.GATHERED),
    ALL_GATHER_V("allGather", Flow.AMONG_ALL, Shape.GATHERED),
    ALL_TO_ALL("allToAll", Flow.AMONG_ALL, Shape.EXCHANGED),
    ALL_TO_ALL_V("allToAll", Flow.AMONG_ALL, Shape.EXCHANGED),
    REDUCE("reduce", Flow.TO_ROOT, Shape.REDUCED),
    ALL_REDUCE("allReduce", Flow.AMONG_ALL, Shape.REDUCED),
    REDUCE_SCATTER("reduceScatter", Flow.AMONG_ALL, Shape.REDUCED_AND_SCATTERED),
    REDUCE_SCATTER_V("reduceScatter", Flow.AMONG_ALL, Shape.REDUCED_AND_SCATTERED),
    SCAN("scan", Flow.AMONG_ALL, Shape.REDUCED),
    /** Rank 0 receives nothing. */
    EXCLUSIVE_SCAN("exclusiveScan", Flow.AMONG_ALL, Shape.REDUCED),
    ALL_TO_ALL_W("allToAll", Flow.AMONG_ALL, Shape.EXCHANGED),
    NEIGHBOUR_ALL_GATHER("neighbourAllGather", Flow.AMONG_NEIGHBOURS, Shape.GATHERED),
    NEIGHBOUR_ALL_GATHER_V("neighbourAllGather", Flow.AMONG_NEIGHBOURS, Shape.GATHERED),
    NEIGHBOUR_ALL_TO_ALL("neighbourAllToAll", Flow.AMONG_NEIGHBOURS, Shape.EXCHANGED),
    NEIGHBOUR_ALL_TO_ALL_V("neighbourAllToAll", Flow.AMONG_NEIGHBOURS, Shape.EXCHANGED),
    NEIGHBOUR_ALL_TO_ALL_W("neighbourAllToAll", Flow.AMONG_NEIGHBOURS, Shape.EXCHANGED);

    private final String verb;
    private final Flow flow;
    private final boolean sendsBlocks;
    private final boolean receivesBlocks;
    private final boolean reduces;
    private final boolean varies;

    Collective(String verb, Flow flow, Shape shape) {
        this.verb = verb;
        this.flow = flow;
        this.sendsBlocks = shape == Shape.SCATTERED || shape == Shape.EXCHANGED || shape == Shape.REDUCED_AND_SCATTERED;
        this.receivesBlocks = shape == Shape.GATHERED || shape == Shape.EXCHANGED;
        this.reduces = shape == Shape.REDUCED || shape == Shape.REDUCED_AND_SCATTERED;
        this.varies = name().endsWith("_V");
    }

    /** The name of the method that users call. */
    public String verb() {
        return verb;
    }

    public Flow flow() {
        return flow;
    }

    /** Whether the data that is sent is divided into blocks. */
    public boolean sendsBlocks() {
        return sendsBlocks;
    }

    /** Whether the data that is received is divided into blocks. */
    public boolean receivesBlocks() {
        return receivesBlocks;
    }

    /** Whether the call takes a reduction. */
    public boolean reduces() {
        return reduces;
    }

    /** Whether this is a {@code v} form. */
    public boolean varies() {
        return varies;
    }

    /** Whether this is a {@code w} form. */
    public boolean isListed() {
        return this == ALL_TO_ALL_W || this == NEIGHBOUR_ALL_TO_ALL_W;
    }

    /**
     * The number of blocks in data that is divided, or 1 if none is. A reduction's result is divided among the local
     * group, and all else among the peers.
     */
    public int blocks(int size, int peers) {
        if (!sendsBlocks && !receivesBlocks) {
            return 1;
        }
        return reduces ? size : peers;
    }

    /** The number of blocks on one side of a call, which is 1 if that side is whole. */
    public int blocks(boolean sent, int size, int peers, Neighbourhood near) {
        if (!(sent ? sendsBlocks : receivesBlocks)) {
            return 1;
        }
        if (flow == Flow.AMONG_NEIGHBOURS) {
            return sent ? near.destinations() : near.sources();
        }
        return blocks(size, peers);
    }

    /** Which way the data goes. */
    public enum Flow {
        NONE,
        FROM_ROOT,
        TO_ROOT,
        AMONG_ALL,
        /** The blocks are those of the context's {@link Neighbourhood}. */
        AMONG_NEIGHBOURS
    }

    private enum Shape {
        WHOLE,
        GATHERED,
        SCATTERED,
        EXCHANGED,
        REDUCED,
        REDUCED_AND_SCATTERED
    }
}
