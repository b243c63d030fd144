package org.backplane.mpi;

import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The one-sided verbs (section 11.3). Each only starts its operation, which is complete when the epoch ends or is
 * flushed. Until then its spans stay alive, and the caller neither changes them nor reads a result.
 *
 * <p>An operation moves as many elements as its span has, from {@code index} on in the memory of {@code target}. That
 * is a rank that the epoch covers, or {@link Mpi#NO_RANK}. An access that does not lie wholly in the target's memory is
 * refused with {@link ErrorClass#RANGE}, and the epoch goes on.
 *
 * <p>All but {@code put} and {@code get} are atomic for each element, among operations with one type and one
 * {@code op}. That is an {@link Op} or a {@link WindowOp}.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface Access<T> {
    /** Writes to the target. */
    void put(Span<? extends T> data, int target, long index);

    /** Reads from the target. */
    void get(Span<? extends T> result, int target, long index);

    /** Combines elements into the target's. */
    void accumulate(Span<? extends T> data, int target, long index, Reduction op);

    /**
     * As {@link #accumulate}, and fetches what the target had before.
     *
     * @param data as long as {@code result}, and apart from it; {@link WindowOp#NO_OP} ignores it
     */
    <U extends T> void getAccumulate(Span<U> data, Span<U> result, int target, long index, Reduction op);

    /** As {@link #getAccumulate}, for spans of one element. */
    <U extends T> void fetchAndOp(Span<U> data, Span<U> result, int target, long index, Reduction op);

    /** Fetches one integer or boolean, and replaces it with {@code data} if it was equal to {@code expected}. */
    <U extends T> void compareAndSwap(Span<U> data, Span<U> expected, Span<U> result, int target, long index);

    /** The same verbs for spans of any type, with an index that counts bytes. */
    Access<Object> untyped();

    /**
     * The same verbs on just those elements of the target that a layout selects, with its origin at the index. Spans
     * have the layout's type and count. To select on this side, use {@link Span#select}.
     */
    Access<T> through(Layout<? extends T> layout);
}
