package org.backplane.memory;

import java.nio.ByteBuffer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Native memory that its creator owns. It is thread-safe. One from an {@link Allocator} is freed by the collector if it
 * is never closed.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface Allocation<T> extends AutoCloseable {
    /** All the elements. */
    Span<T> span();

    /**
     * Views some elements as a buffer in native byte order, for computing on them in place. A buffer cannot be revoked,
     * so the memory is not freed while this one, or one made from it, is reachable.
     *
     * @throws IndexOutOfBoundsException if the elements are not all in {@link #span()}, or make 2 GiB or more
     * @throws IllegalStateException if this allocation is closed
     */
    ByteBuffer buffer(long start, int count);

    /**
     * Makes every span of this memory stale at once, and frees it as soon as the operations under way on it have
     * finished. It never waits for them. Closing again does nothing.
     */
    @Override
    void close();
}
