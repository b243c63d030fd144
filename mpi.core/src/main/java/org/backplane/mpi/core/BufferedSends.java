package org.backplane.mpi.core;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * The buffered mode, as a standard send of a copy (the model of section 3.6.1). Done here, it needs no attached buffer,
 * of which a process can have only one, and is the same on every provider.
 */
final class BufferedSends {
    private static final long MOST_BYTES = 256L << 20;

    /** What a message costs besides its data, so that empty ones are bounded too. */
    private static final int OVERHEAD = 128;

    private final Deque<Copy> undelivered = new ArrayDeque<>();
    private long bytes;

    /** Copies data, and has {@code start} send the copy. */
    synchronized <T> void send(Span<T> data, Function<Span<T>, CoreRequest> start) {
        long cost = data.bytes() + OVERHEAD;
        while (!undelivered.isEmpty() && forget(undelivered.getFirst())) {
            undelivered.removeFirst();
        }
        if (bytes + data.bytes() > MOST_BYTES) {
            undelivered.removeIf(this::forget);
        }
        if (bytes + data.bytes() > MOST_BYTES) {
            throw new Failure(
                    ErrorClass.RESOURCE,
                    "a buffered send of " + data.bytes() + " bytes, with " + bytes
                            + " undelivered, would pass the limit of 256 MiB; use async().send, which needs no copy");
        }
        Span<T> copy = Span.allocate(data.type(), data.count());
        try {
            data.copyTo(copy);
        } catch (IllegalStateException e) {
            throw Checks.closed("data", data);
        }
        undelivered.addLast(new Copy(start.apply(copy), cost));
        bytes += cost;
    }

    private boolean forget(Copy copy) {
        boolean delivered = copy.request().poll();
        bytes -= delivered ? copy.cost() : 0;
        return delivered;
    }

    private record Copy(CoreRequest request, long cost) {}
}
