package org.backplane.mpi.core;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.SendBuffer;
import org.backplane.mpi.spi.Failure;

/**
 * The buffered mode, as a standard send of a copy (the model of section 3.6.1). Done here, it needs no attached buffer,
 * of which a process can have only one, and is the same on every provider.
 */
final class BufferedSends implements SendBuffer {

    /** What a message costs besides its data, so that empty ones are bounded too. */
    private static final int OVERHEAD = 128;

    private static final int MIB = 1 << 20;

    private final Deque<Copy> undelivered = new ArrayDeque<>();
    private final Consumer consumer;
    private long bytes;
    private volatile long capacity = 256L << 20;

    BufferedSends(Consumer consumer) {
        this.consumer = consumer;
    }

    @Override
    public long capacity() {
        return capacity;
    }

    @Override
    public void setCapacity(long most) {
        if (most < 0) {
            throw consumer.home()
                    .refused(
                            "setCapacity",
                            ErrorClass.ARGUMENT,
                            "the capacity " + most + " is negative; give 0 or more");
        }
        capacity = most;
    }

    @Override
    public void flush() {
        List<Copy> waiting;
        synchronized (this) {
            waiting = List.copyOf(undelivered);
        }
        waiting.forEach(copy -> copy.request().await());
        synchronized (this) {
            undelivered.removeIf(this::forget);
        }
    }

    /** Copies data, and has {@code start} send the copy. */
    synchronized <T> void send(Span<T> data, Function<Span<T>, CoreRequest> start) {
        long cost = data.bytes() + OVERHEAD;
        while (!undelivered.isEmpty() && forget(undelivered.getFirst())) {
            undelivered.removeFirst();
        }
        if (bytes + data.bytes() > capacity) {
            undelivered.removeIf(this::forget);
        }
        if (bytes + data.bytes() > capacity) {
            throw new Failure(
                    ErrorClass.RESOURCE,
                    "a buffered send of " + data.bytes() + " bytes, with " + bytes
                            + " undelivered, would pass the limit of "
                            + (capacity % MIB == 0 ? capacity / MIB + " MiB" : capacity + " bytes")
                            + "; raise the capacity of Mpi.sendBuffer(), or use async().send, which needs no copy");
        }
        Span<T> copy;
        try {
            copy = Span.allocate(data.type(), data.count());
            data.copyTo(copy);
        } catch (IllegalStateException e) {
            throw Checks.closed("data", data);
        } catch (IllegalArgumentException | OutOfMemoryError e) {
            throw new Failure(ErrorClass.RESOURCE, "the heap cannot hold a copy of " + data + "; use async().send", e);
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
