package org.backplane.mpi;

import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The verbs of {@link Access} that also give a request (section 11.3.5). When that completes, the spans are the
 * caller's again, and a result has arrived; the target is sure to have changed only after a flush. The end of the epoch
 * completes every request.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface AsyncAccess<T> {
    Request put(Span<? extends T> data, int target, long index);

    Request get(Span<? extends T> result, int target, long index);

    Request accumulate(Span<? extends T> data, int target, long index, Reduction op);

    <U extends T> Request getAccumulate(Span<U> data, Span<U> result, int target, long index, Reduction op);

    /** As {@link Access#untyped()}. */
    AsyncAccess<Object> untyped();

    /** As {@link Access#through}. */
    AsyncAccess<T> through(Layout<? extends T> layout);
}
