package org.backplane.mpi;

import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The {@link Operations} that are legal only within one group.
 *
 * @param <R> what stands for the operation
 */
@ProviderType
public interface GroupOperations<R extends Request> extends Operations<R> {
    /** See {@link GroupCollectives#gather(Span, int)}. */
    R gather(Span<?> data, int root);

    /** See {@link GroupCollectives#gather(Span, Blocks, int)}. */
    R gather(Span<?> data, @Nullable Blocks blocks, int root);

    /** See {@link GroupCollectives#scatter(Span, int)}. */
    R scatter(Span<?> data, int root);

    /** See {@link GroupCollectives#scatter(Span, Blocks, int)}. */
    R scatter(Span<?> data, @Nullable Blocks blocks, int root);

    /** See {@link GroupCollectives#allGather(Span)}. */
    R allGather(Span<?> data);

    /** See {@link GroupCollectives#allGather(Span, Blocks)}. */
    R allGather(Span<?> data, Blocks blocks);

    /** See {@link GroupCollectives#allToAll(Span)}. */
    R allToAll(Span<?> data);

    /** See {@link GroupCollectives#allToAll(Span, Blocks)}. */
    R allToAll(Span<?> data, Blocks blocks);

    /** See {@link GroupCollectives#reduce(Span, Reduction, int)}. */
    R reduce(Span<?> data, Reduction op, int root);

    /** See {@link GroupCollectives#allReduce(Span, Reduction)}. */
    R allReduce(Span<?> data, Reduction op);

    /** See {@link GroupCollectives#reduceScatter(Span, Reduction)}. */
    R reduceScatter(Span<?> data, Reduction op);

    /** See {@link GroupCollectives#reduceScatter(Span, Blocks, Reduction)}. */
    R reduceScatter(Span<?> data, Blocks blocks, Reduction op);

    /** See {@link GroupCollectives#scan(Span, Span, Reduction)}. */
    <T> R scan(Span<T> send, Span<T> receive, Reduction op);

    /** See {@link GroupCollectives#scan(Span, Reduction)}. */
    R scan(Span<?> data, Reduction op);

    /** See {@link GroupCollectives#exclusiveScan(Span, Span, Reduction)}. */
    <T> R exclusiveScan(Span<T> send, Span<T> receive, Reduction op);

    /** See {@link GroupCollectives#exclusiveScan(Span, Reduction)}. */
    R exclusiveScan(Span<?> data, Reduction op);
}
