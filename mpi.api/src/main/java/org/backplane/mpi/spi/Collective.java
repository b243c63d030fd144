package org.backplane.mpi.spi;

/** The collective calls. Those that end in {@code _V} describe by blocks each side that has a block for each rank. */
public enum Collective {
    BARRIER("barrier", false, false),
    BROADCAST("broadcast", false, false),
    GATHER("gather", false, true),
    GATHER_V("gather", false, true),
    SCATTER("scatter", true, false),
    SCATTER_V("scatter", true, false),
    ALL_GATHER("allGather", false, true),
    ALL_GATHER_V("allGather", false, true),
    ALL_TO_ALL("allToAll", true, true),
    ALL_TO_ALL_V("allToAll", true, true),
    REDUCE("reduce", false, false),
    ALL_REDUCE("allReduce", false, false),
    /** Its blocks are for the ranks of the local group, also on an inter-communicator. */
    REDUCE_SCATTER("reduceScatter", true, false),
    /** As {@link #REDUCE_SCATTER}. */
    REDUCE_SCATTER_V("reduceScatter", true, false),
    SCAN("scan", false, false),
    /** Rank 0 receives nothing. */
    EXCLUSIVE_SCAN("exclusiveScan", false, false);

    private final String verb;
    private final boolean sendsBlocks;
    private final boolean receivesBlocks;

    Collective(String verb, boolean sendsBlocks, boolean receivesBlocks) {
        this.verb = verb;
        this.sendsBlocks = sendsBlocks;
        this.receivesBlocks = receivesBlocks;
    }

    /** The name of the method that users call. */
    public String verb() {
        return verb;
    }

    /** Whether the data that is sent has a block for each peer. */
    public boolean sendsBlocks() {
        return sendsBlocks;
    }

    /** Whether the data that is received has a block for each peer. */
    public boolean receivesBlocks() {
        return receivesBlocks;
    }
}
