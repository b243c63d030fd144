package org.backplane.mpi.core;

import java.lang.ref.WeakReference;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * The copy that a buffered send makes, and the request that sends it. Once delivered, both can serve a like message on
 * the same lane. It is used under the monitor of its {@link BufferedSends}.
 */
final class BufferedCopy implements Progress.Restartable {
    final CoreRequest request;

    /** How it is kept while it is idle, so that the collector gives its memory back. */
    final WeakReference<BufferedCopy> idle = new WeakReference<>(this);

    /** Whether a flush waits for it, which must not then find it under way again. */
    boolean awaited;

    private final Lane lane;
    private final Span<?> copy;
    private @Nullable Transfer spent;
    private SendMode mode = SendMode.STANDARD;

    BufferedCopy(AbstractCommunicator owner, Lane lane, Span<?> like) {
        this.request = CoreRequest.completed(owner);
        this.lane = lane;
        try {
            this.copy = Span.allocate(like.type(), like.count());
        } catch (IllegalArgumentException | OutOfMemoryError e) {
            throw new Failure(ErrorClass.RESOURCE, "the heap cannot hold a copy of " + like + "; use async().send", e);
        }
    }

    long bytes() {
        return copy.bytes();
    }

    boolean suits(AbstractCommunicator owner, Lane entered, Span<?> data) {
        return request.owner == owner && lane == entered && copy.type() == data.type() && copy.count() == data.count();
    }

    /** Copies data that it {@link #suits}, and starts to send that. */
    <T> void send(Span<T> data, int to, int withTag, SendMode inMode) {
        try {
            @SuppressWarnings("unchecked") // The types are the same, and copyTo checks that.
            Span<T> target = (Span<T>) copy;
            data.copyTo(target);
        } catch (IllegalStateException e) {
            throw Checks.closed("data", data);
        }
        request.address(to, withTag);
        mode = inMode;
        request.progress().restart(this, lane);
        if (!request.isDone() && !request.listed) {
            lane.pending.add(request);
        }
    }

    @Override
    public void run(Lane entered) {
        Transfer next = entered.channel().startSend(copy, request.peer, request.tag, mode, spent);
        if (next != spent && next != Transfer.SENT) {
            spent = next;
        }
        entered.balance++;
        request.restart(next);
        request.settle();
    }
}
