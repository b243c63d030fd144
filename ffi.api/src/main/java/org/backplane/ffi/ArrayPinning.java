package org.backplane.ffi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Holds Java arrays still, so that C can use their elements for any time while the collector goes on working. It is
 * thread-safe, and allocates nothing for an array that it has seen recently.
 */
@ProviderType
public interface ArrayPinning {
    /**
     * Pins an array of primitives, which the caller keeps reachable until {@link #unpin}. Pins of one array add up.
     *
     * @return the address of element 0
     */
    long pin(Object array);

    /** Undoes one {@link #pin} that returned {@code address}. Any thread may do so. */
    void unpin(Object array, long address);
}
