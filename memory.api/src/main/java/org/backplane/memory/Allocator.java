package org.backplane.memory;

import org.osgi.annotation.versioning.ProviderType;

/** The service that allocates native memory, which may exceed 2 GiB and reaches C without a copy. It is thread-safe. */
@ProviderType
public interface Allocator {
    /**
     * Allocates zeroed elements, aligned to 64 bytes.
     *
     * @throws IllegalArgumentException if the count is negative
     * @throws OutOfMemoryError if the system refuses that much
     */
    <T> Allocation<T> allocate(ElementType<T> type, long count);
}
