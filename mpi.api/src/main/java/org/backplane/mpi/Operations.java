package org.backplane.mpi;

import java.util.List;
import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A communicator's verbs in the form that returns at once. Each takes the arguments of its blocking namesake.
 *
 * <p>Until the operation completes, a span that it reads must not be changed, and one that it writes must not be used.
 * Its memory stays alive meanwhile, even if it is closed or dropped. Any kind of span will do, arrays too.
 *
 * <p>All ranks start their collective operations in one order, counting the blocking ones, and one matches only an
 * operation of the same form: blocking, {@code async()} or {@code persistent()}. It cannot be cancelled.
 *
 * @param <R> what stands for the operation
 */
@ProviderType
public interface Operations<R extends Request> {
    /** See {@link PointToPoint#send(Span, int, int)}. */
    default R send(Span<?> data, int destination, int tag) {
        return send(data, destination, tag, SendMode.STANDARD);
    }

    /** See {@link PointToPoint#send(Span, int, int, SendMode)}. */
    R send(Span<?> data, int destination, int tag, SendMode mode);

    /** See {@link PointToPoint#receive}. */
    R receive(Span<?> data, int source, int tag);

    /** See {@link Collectives#barrier()}. */
    R barrier();

    /** See {@link Collectives#broadcast(Span, int)}. */
    R broadcast(Span<?> data, int root);

    /** See {@link Collectives#gather(Span, Span, int)}. */
    <T> R gather(@Nullable Span<T> send, @Nullable Span<T> receive, int root);

    /** See {@link Collectives#gather(Span, Span, Blocks, int)}. */
    <T> R gather(@Nullable Span<T> send, @Nullable Span<T> receive, @Nullable Blocks blocks, int root);

    /** See {@link Collectives#scatter(Span, Span, int)}. */
    <T> R scatter(@Nullable Span<T> send, @Nullable Span<T> receive, int root);

    /** See {@link Collectives#scatter(Span, Blocks, Span, int)}. */
    <T> R scatter(@Nullable Span<T> send, @Nullable Blocks blocks, @Nullable Span<T> receive, int root);

    /** See {@link Collectives#allGather(Span, Span)}. */
    <T> R allGather(Span<T> send, Span<T> receive);

    /** See {@link Collectives#allGather(Span, Span, Blocks)}. */
    <T> R allGather(Span<T> send, Span<T> receive, Blocks blocks);

    /** See {@link Collectives#allToAll(Span, Span)}. */
    <T> R allToAll(Span<T> send, Span<T> receive);

    /** See {@link Collectives#allToAll(Span, Blocks, Span, Blocks)}. */
    <T> R allToAll(Span<T> send, Blocks sendBlocks, Span<T> receive, Blocks receiveBlocks);

    /** See {@link Collectives#allToAll(List, List)}. */
    R allToAll(List<? extends Span<?>> send, List<? extends Span<?>> receive);

    /** See {@link Collectives#reduce(Span, Span, Reduction, int)}. */
    <T> R reduce(@Nullable Span<T> send, @Nullable Span<T> receive, Reduction op, int root);

    /** See {@link Collectives#allReduce(Span, Span, Reduction)}. */
    <T> R allReduce(Span<T> send, Span<T> receive, Reduction op);

    /** See {@link Collectives#reduceScatter(Span, Span, Reduction)}. */
    <T> R reduceScatter(Span<T> send, Span<T> receive, Reduction op);

    /** See {@link Collectives#reduceScatter(Span, Blocks, Span, Reduction)}. */
    <T> R reduceScatter(Span<T> send, Blocks blocks, Span<T> receive, Reduction op);
}
