package org.backplane.mpi.core;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.SendBuffer;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Failure;

/**
 * The buffered mode, as a standard send of a copy (the model of section 3.6.1). Done here, it needs no attached buffer,
 * of which a process can have only one, and is the same on every provider.
 */
final class BufferedSends implements SendBuffer {

    /** What a message costs besides its data, so that empty ones are bounded too. */
    private static final int OVERHEAD = 128;

    private static final int MIB = 1 << 20;
    private static final int MOST_IDLE = 32;

    private final Deque<BufferedCopy> undelivered = new ArrayDeque<>();
    private final List<WeakReference<BufferedCopy>> idle = new ArrayList<>();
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
        List<BufferedCopy> waiting;
        synchronized (this) {
            waiting = List.copyOf(undelivered);
            waiting.forEach(copy -> copy.awaited = true);
        }
        waiting.forEach(copy -> copy.request.await());
        synchronized (this) {
            undelivered.removeIf(this::forget);
        }
    }

    /** Copies data, and starts to send the copy. */
    synchronized void send(
            AbstractCommunicator owner, Lane lane, Span<?> data, int destination, int tag, SendMode mode) {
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
        BufferedCopy copy = copyFor(owner, lane, data);
        copy.send(data, destination, tag, mode);
        undelivered.addLast(copy);
        bytes += copy.bytes() + OVERHEAD;
    }

    private BufferedCopy copyFor(AbstractCommunicator owner, Lane lane, Span<?> data) {
        for (int i = idle.size() - 1; i >= 0; i--) {
            BufferedCopy copy = idle.get(i).get();
            if (copy != null && copy.suits(owner, lane, data)) {
                idle.remove(i);
                return copy;
            }
        }
        return new BufferedCopy(owner, lane, data);
    }

    private boolean forget(BufferedCopy copy) {
        if (!copy.request.poll()) {
            return false;
        }
        bytes -= copy.bytes() + OVERHEAD;
        if (!copy.awaited && copy.request.failure() == null) {
            if (idle.size() == MOST_IDLE) {
                idle.remove(0);
            }
            idle.add(copy.idle);
        }
        return true;
    }
}
