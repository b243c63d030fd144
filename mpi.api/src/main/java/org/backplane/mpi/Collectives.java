package org.backplane.mpi;

import java.util.List;
import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The blocking collective calls that every communicator has (chapter 5). All its ranks make the same calls in the same
 * order, with matching types, counts and roots.
 *
 * <p>A rank's own data sets the count. A span that takes a result, or holds the blocks of all peers, may be longer than
 * needed, and its other elements do not change. An argument that a rank has no use for, such as a gather's result away
 * from the root, is ignored and may be null. The two spans of one call must not overlap.
 *
 * <p>The <em>peers</em> are the communicator's ranks. On an {@link Intercommunicator} they are the remote group's, and
 * data always crosses to the other group: the root passes {@link Mpi#ROOT}, the rest of its group {@link Mpi#NO_RANK},
 * and the other group the root's rank. Where a rank has no data of its own to set the count, or the two groups may
 * differ in count, the span that holds all peers' blocks is divided evenly and must be exact.
 */
@ProviderType
public interface Collectives {
    /** Waits until every peer has called this. */
    void barrier();

    /** Copies the root's {@code data} into every peer's. */
    void broadcast(Span<?> data, int root);

    /** Collects every peer's {@code send} in the root's {@code receive}, in rank order. */
    <T> void gather(@Nullable Span<T> send, @Nullable Span<T> receive, int root);

    /** Collects every peer's {@code send} in its block of the root's {@code receive}. */
    <T> void gather(@Nullable Span<T> send, @Nullable Span<T> receive, @Nullable Blocks blocks, int root);

    /** Deals the root's {@code send} out in rank order, filling every peer's {@code receive}. */
    <T> void scatter(@Nullable Span<T> send, @Nullable Span<T> receive, int root);

    /** Gives every peer its block of the root's {@code send}, which must fill its {@code receive} exactly. */
    <T> void scatter(@Nullable Span<T> send, @Nullable Blocks blocks, @Nullable Span<T> receive, int root);

    /** Collects every peer's {@code send} in {@code receive}, in rank order. */
    <T> void allGather(Span<T> send, Span<T> receive);

    /** Collects every peer's {@code send} in its block of {@code receive}. */
    <T> void allGather(Span<T> send, Span<T> receive, Blocks blocks);

    /** Divides {@code send} evenly among the peers, and collects the part from each in {@code receive}. */
    <T> void allToAll(Span<T> send, Span<T> receive);

    /** Gives every peer its block of {@code send}, and takes what it gives into its block of {@code receive}. */
    <T> void allToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks);

    /**
     * Gives every peer its own span of {@code send}, and takes what it gives into its span of {@code receive}. The
     * spans may differ in type, layout and kind of memory, which makes this the {@code w} form. Whether two
     * {@linkplain Span#select selections} overlap is not checked.
     */
    void allToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive);

    /** Combines every peer's {@code send} into the root's {@code receive}. */
    <T> void reduce(@Nullable Span<T> send, @Nullable Span<T> receive, Reduction op, int root);

    /** Combines every peer's {@code send} into {@code receive}. */
    <T> void allReduce(Span<T> send, Span<T> receive, Reduction op);

    /** Combines every peer's {@code send}, and divides the result evenly among the ranks of this group. */
    <T> void reduceScatter(Span<T> send, Span<T> receive, Reduction op);

    /**
     * Combines every peer's {@code send}, and gives each rank of this group its block of the result.
     *
     * @param blocks blocks that follow one another, as {@link Blocks#of(long...)} makes them
     */
    <T> void reduceScatter(Span<T> send, Blocks blocks, Span<T> receive, Reduction op);
}
