package org.backplane.mpi.local;

import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A send that lends its data, or a receive. Whichever thread matches it finishes it. A channel uses its own again for
 * each blocking call, and never completes those as transfers.
 */
final class Operation extends Task {
    final Message message = new Message(this);

    private final Seat seat;

    /** Where a send goes, or null for a receive. */
    private @Nullable Rank destination;

    private boolean synchronous;

    /** Whether a send has left the ring. It only spares work, so it may be seen late. */
    private boolean arrived;

    Operation(Seat seat) {
        super(seat.owner);
        this.seat = seat;
    }

    /** Starts as a send. */
    void send(long context, Span<?> data, int peer, int tag, SendMode mode) {
        Rank to = seat.peer(peer);
        message.address(context, owner.process(), seat.rank(), tag);
        message.hold(data);
        destination = to;
        synchronous = mode == SendMode.SYNCHRONOUS;
        arrived = false;
        begin();
        to.mailbox().lend(message);
    }

    /** Starts as a receive. */
    void receive(long context, Span<?> data, int source, int tag) {
        message.address(context, seat.process(source), source, tag);
        message.hold(data);
        begin();
        owner.mailbox().post(this);
    }

    /** Receives a message that has been set aside. */
    void receive(Message matched, Span<?> data) {
        message.hold(data);
        begin();
        owner.mailbox().take(matched, this);
    }

    boolean isSynchronous() {
        return synchronous;
    }

    void markArrived() {
        arrived = true;
    }

    /** Finishes a receive with the message that has matched it. */
    void fill(Message sent) {
        describe(sent.source, sent.tag, sent.payload);
        Failure failure = refusal(sent);
        if (failure == null) {
            try {
                Memory.copyRetained(sent.memory, sent.offset, message.memory, message.offset, sent.bytes);
            } catch (RuntimeException e) {
                // A device has failed. This thread may belong to neither side, and both must learn of it.
                Failure lost = new Failure(ErrorClass.BUFFER, title(sent) + " could not be copied: " + e, e);
                sent.release(lost);
                finish(lost);
                return;
            }
        }
        sent.release(null);
        finish(failure);
    }

    @Override
    void finish(@Nullable Failure failure) {
        message.letGo();
        super.finish(failure);
    }

    @Override
    public void advance(Effort effort) {
        owner.mailbox().deliver(this, effort);
        if (destination != null && effort != Effort.OWN && !arrived) {
            destination.mailbox().deliver(this, effort);
        }
    }

    @Override
    public String describe() {
        if (destination == null) {
            return seat.describeAwaited(message);
        }
        String reason = synchronous
                ? "the send is synchronous"
                : message.bytes > Backlog.LARGEST_COPY
                        ? "only messages of up to " + Backlog.LARGEST_COPY + " bytes are buffered"
                        : "its buffer for unreceived messages is full";
        return "for rank " + destination.process() + " to receive " + message.payload + " bytes with tag " + message.tag
                + " on " + seat + " (" + reason + ")";
    }

    private @Nullable Failure refusal(Message sent) {
        if (sent.type != message.type && (sent.bytes != sent.payload || message.bytes != message.payload)) {
            return new Failure(
                    ErrorClass.TYPE, title(sent) + " has other elements than the span; use the type that was sent");
        }
        if (sent.bytes > message.bytes) {
            return new Failure(
                    ErrorClass.TRUNCATED,
                    title(sent) + " was truncated: it has " + sent.payload + " bytes, and the span room for "
                            + message.payload + "; receive into a longer span, or probe first");
        }
        return null;
    }

    private static String title(Message sent) {
        return "the message from rank " + sent.source + " with tag " + sent.tag;
    }
}
