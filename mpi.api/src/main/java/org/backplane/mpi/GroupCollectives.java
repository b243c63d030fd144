package org.backplane.mpi;

import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The collective calls that are legal only within one group: scans, and the forms with one span, which work in place
 * ({@code MPI_IN_PLACE}). A span that holds all ranks' blocks, and comes with no {@link Blocks}, is divided evenly.
 *
 * <p>In a call with a root, each rank chooses for itself between one span and two. In the others, all choose alike.
 */
@ProviderType
public interface GroupCollectives extends Collectives {
    /** Gathers into the root's {@code data}, which has the root's own block already. The others send their data. */
    void gather(Span<?> data, int root);

    /** As {@link #gather(Span, int)}, into the root's blocks. */
    void gather(Span<?> data, @Nullable Blocks blocks, int root);

    /** Scatters the root's {@code data}, where the root's own block stays. The others receive into their data. */
    void scatter(Span<?> data, int root);

    /** As {@link #scatter(Span, int)}, from the root's blocks. */
    void scatter(Span<?> data, @Nullable Blocks blocks, int root);

    /** Fills in the other ranks' blocks of {@code data}, which has this rank's already. */
    void allGather(Span<?> data);

    /** As {@link #allGather(Span)}, with the given blocks. */
    void allGather(Span<?> data, Blocks blocks);

    /** Swaps each block of {@code data} with the rank that it is for. */
    void allToAll(Span<?> data);

    /** As {@link #allToAll(Span)}, with the given blocks. Two ranks must agree on the count that they swap. */
    void allToAll(Span<?> data, Blocks blocks);

    /** Combines every rank's {@code data} into the root's. The others' does not change. */
    void reduce(Span<?> data, Reduction op, int root);

    /** Replaces {@code data} with the combination of every rank's. */
    void allReduce(Span<?> data, Reduction op);

    /** Combines every rank's {@code data}, and puts this rank's even share at its start. The rest is unspecified. */
    void reduceScatter(Span<?> data, Reduction op);

    /** As {@link #reduceScatter(Span, Reduction)}, with blocks that follow one another. */
    void reduceScatter(Span<?> data, Blocks blocks, Reduction op);

    /** Combines the {@code send} of ranks 0 to this one into {@code receive}. */
    <T> void scan(Span<T> send, Span<T> receive, Reduction op);

    /** Replaces {@code data} with the combination of that of ranks 0 to this one. */
    void scan(Span<?> data, Reduction op);

    /** Combines the {@code send} of the ranks before this one into {@code receive}, which on rank 0 does not change. */
    <T> void exclusiveScan(Span<T> send, Span<T> receive, Reduction op);

    /** Replaces {@code data} with the combination of that of the ranks before this one. Rank 0's does not change. */
    void exclusiveScan(Span<?> data, Reduction op);
}
