package org.backplane.gpu.spi;

import java.util.Optional;
import java.util.function.Consumer;
import org.backplane.gpu.Source;
import org.osgi.annotation.versioning.ConsumerType;

/** A device in use. Its memory has plain addresses, to which the core adds offsets. */
@ConsumerType
public interface Context extends AutoCloseable {
    long freeBytes();

    /** Allocates device memory with any contents, aligned for every type, and returns its address. */
    long allocate(long bytes);

    void free(long address, long bytes);

    /** Allocates page-locked host memory with any contents, and returns its address. */
    long allocatePageLocked(long bytes);

    void freePageLocked(long address);

    /** Makes a queue that never waits for another unless told to. */
    Queue queue();

    /** Whether an event from {@link Queue#mark()} has happened. */
    boolean isDone(long event);

    void await(long event);

    /** The time between two events that have happened. */
    long nanosBetween(long start, long end);

    /** Frees an event, which may not have happened yet, and which a queue may still be waiting for. */
    void release(long event);

    /** Compiles or loads a program; a portable one gets the provider's prelude, which the log's lines do not count. */
    Code compile(Source source);

    /**
     * Turns steps into something that is cheaper to replay than they are to enqueue. {@code steps} makes at least one
     * call, on this thread, and runs no user's code.
     *
     * @return empty if there is no such thing, so that the core enqueues the steps each time
     */
    default Optional<Recording> record(Consumer<Steps> steps) {
        return Optional.empty();
    }

    /** Leaves the context bound to the calling thread, for another library that is about to be given an address. */
    default void makeCurrent() {}

    @Override
    void close();
}
