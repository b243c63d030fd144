package org.backplane.memory.host;

/** The C library's allocator. It is public only so that it can be bound. */
public interface Heap {
    long malloc(long bytes);

    long calloc(long count, long bytes);

    void free(long address);
}
