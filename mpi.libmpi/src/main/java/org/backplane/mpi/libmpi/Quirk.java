package org.backplane.mpi.libmpi;

/** A library's fault for which there is a way around. Its vendor says which versions have it. */
public enum Quirk {
    /**
     * Where the library packs pairs that have a gap, such as {@code MPI_DOUBLE_INT}, it cuts a long message in the
     * middle of one, and the receiver reports a truncation. It does so in collectives and {@code MPI_Sendrecv_replace}.
     */
    CUTS_PAIRS,

    /**
     * Splitting an inter-communicator gives one that hangs, if a side's rank 0 is left out. In MPICH 5 so does changing
     * the ranks' order, by {@code MPI_Comm_create} too.
     */
    BREAKS_WHEN_SPLIT,

    /** A collective write that the library has gathered on one rank reports success although the disk is full. */
    LOSES_WRITE_ERRORS,
    /** ROMIO takes what comes before a colon in a path for the kind of file system, unless it is told one. */
    READS_COLON_AS_PREFIX,
    /** On a communicator of one rank, {@code MPI_Win_create} and {@code MPI_Win_create_dynamic} fail. */
    REFUSES_LONE_WINDOW,

    /**
     * {@code MPI_Win_create} counts displacements from where the network layer has rounded the base down to. A dynamic
     * window with the memory attached is made in its place.
     */
    MISPLACES_WINDOW,

    /**
     * A window goes on using the communicator that made it, or its number, and crashes once that is freed or given to
     * another. It gets a duplicate.
     */
    BORROWS_COMMUNICATOR,

    /**
     * {@code MPI_Win_start} counts the posts that have come, from whichever ranks. One that is meant for a later epoch
     * opens this one too soon, or makes it hang. The way around needs {@link #BORROWS_COMMUNICATOR}'s duplicate.
     */
    COUNTS_POSTS,

    /**
     * In a window that is not shared, {@code MPI_Compare_and_swap} of 8 bytes crashes if the target's memory is mapped
     * in the caller. {@code MPI_Get_accumulate} loses results beyond 4 KiB or through a derived datatype.
     */
    BOTCHES_ATOMICS,

    /** In a window that is not shared, accumulating takes pairs that have a gap as if they were packed. */
    OVERLOOKS_GAPS,

    /** In a window that is not shared, the minimum and maximum of a few unsigned ints or longs are the signed ones. */
    SIGNS_ATOMICS,

    /** Replacing pairs that have a gap, and then fetching them, gives other values. Both are done on their bytes. */
    GARBLES_REPLACED_PAIRS,

    /** {@code MPI_Finalize} complains, or aborts, if a window has not been freed. */
    WANTS_WINDOWS_FREED,

    /** On a communicator of one rank, {@code MPI_Allgatherv} writes at offset 0, wherever the block is. */
    IGNORES_LONE_OFFSET,

    /** {@code MPI_Reduce} in place, to a root other than 0, can read from the address {@code MPI_IN_PLACE}. */
    CRASHES_IN_PLACE,

    /** On a communicator of one rank, a blocking call does not notice that another thread has matched it. */
    SLEEPS_WHEN_ALONE,

    /**
     * On a communicator of one rank, a receive can take a message that a collective call sends to that rank, and the
     * call then hangs. Such calls get a duplicate.
     */
    MIXES_LONE_TRAFFIC,

    /**
     * {@code MPI_Dist_graph_create}, {@code MPI_File_open} and the making of a window crash if there is no room for
     * another communicator.
     */
    CRASHES_WHEN_FULL,

    /** A buffer that has no use may not be null: that of rank 0 in {@code MPI_Exscan}, or of {@code MPI_ROOT}. */
    WANTS_UNUSED_BUFFER,

    /** A receive that is posted while a message too long for it is arriving takes what fits, and reports success. */
    TRUNCATES_SILENTLY,

    /** The library's shared memory keeps its name until {@code MPI_Finalize}, so a job that fails leaves it behind. */
    KEEPS_SEGMENT_NAME,

    /**
     * A non-blocking broadcast or reduction does not count in the order of calls on a rank that has no elements. Across
     * two groups a rank that has no part does not know the count, so those calls move at least one.
     */
    SKIPS_EMPTY_CALLS,

    /** {@code MPI_Ialltoallv} in place garbles data, or hangs, if some blocks are empty. It is given a copy to send. */
    SWAPS_BLOCKS_WRONGLY,

    /**
     * The messages of {@code MPI_Dist_graph_create} have tags that other calls on the parent reach after a while, and
     * it then hangs. A fresh parent is split off first, which ranks in other languages must do too.
     */
    CONFUSES_GRAPH_TAGS,

    /** Unless it is given blocks, a neighbourhood all-to-all delivers those from one rank in reverse order. */
    REVERSES_NEIGHBOURS,

    /** Its persistent collective calls copy a rank's own block only when they are prepared, or crash. */
    PREPARES_WRONGLY,

    /**
     * {@code MPI_Neighbor_alltoallw} garbles its counts on a rank with more sources than destinations, or fewer. The
     * form with wide counts does not.
     */
    MISCOUNTS_NEIGHBOURS,

    /**
     * {@code MPI_Dist_graph_create_adjacent} leaves its parent's topology, if that has one, on the new communicator.
     */
    INHERITS_TOPOLOGY,
    /**
     * {@code MPI_Comm_create} on an inter-communicator ignores the order of the other side's group, so that messages go
     * to the wrong ranks. {@code MPI_Comm_split} is called in its place, which ranks in other languages must do too.
     */
    IGNORES_REMOTE_ORDER,
    /**
     * A message of up to 1 KiB that a rank sends to itself is cut short without an error, if its receive is already
     * posted and is too short. A synchronous send is not.
     */
    HIDES_TRUNCATION_TO_SELF
}
