package org.backplane.gpu;

import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Memory on a device.
 *
 * <p>Its spans go wherever a span goes: {@link Span#copyTo}, {@link Span#get}, {@link Span#set} and any MPI operation.
 * Those first wait for the work that has been enqueued on the device's streams, so they need no {@link Stream#await()}.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface DeviceAllocation<T> extends AutoCloseable {
    /** All the elements. */
    Span<T> span();

    /**
     * Makes every span of this memory stale, waits for the work that is enqueued on the device, and frees the memory.
     * An operation that is under way keeps it until it finishes. Closing again does nothing.
     */
    @Override
    void close();
}
