package org.backplane.mpi.local;

import org.backplane.mpi.spi.Envelope;
import org.jspecify.annotations.Nullable;

/** Looks for a message without receiving it. As a condition: that another has come since the last look. */
final class Probe implements Condition {
    private final Seat seat;
    private final Mailbox mailbox;
    private final Message wanted = new Message(null);
    private long version;

    Probe(Seat seat) {
        this.seat = seat;
        this.mailbox = seat.owner.mailbox();
    }

    @Nullable
    Message find(long context, int source, int tag, boolean wait, boolean setAside, Envelope found) {
        wanted.address(context, seat.process(source), source, tag);
        while (true) {
            version = mailbox.version();
            Message message = mailbox.probe(wanted, setAside, found);
            if (message != null) {
                return message;
            }
            if (!wait) {
                seat.owner.room().idle();
                return null;
            }
            seat.owner.room().await(this);
        }
    }

    @Override
    public boolean isMet() {
        return mailbox.version() != version;
    }

    @Override
    public void advance(Effort effort) {
        mailbox.deliver(this, effort);
    }

    @Override
    public String describe() {
        return seat.describeAwaited(wanted);
    }
}
