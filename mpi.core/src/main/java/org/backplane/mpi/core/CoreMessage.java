package org.backplane.mpi.core;

import java.util.concurrent.ThreadLocalRandom;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Message;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** A matched message. Whoever takes it out of its link's dependents has it. */
final class CoreMessage implements Message, Dependent {
    private final AbstractCommunicator owner;
    private final ElementType<?> type;
    private final Envelope envelope;

    /** Null for the message from {@link Mpi#NO_RANK}. */
    private final @Nullable Match match;

    /** An identity hash would take longer than a short message does. */
    private final int hash = ThreadLocalRandom.current().nextInt();

    /** Is made within a call on the communicator. */
    CoreMessage(AbstractCommunicator owner, ElementType<?> type, Envelope envelope, @Nullable Match match) {
        this.owner = owner;
        this.type = type;
        this.envelope = envelope;
        this.match = match;
        owner.link.dependents.add(this);
    }

    @Override
    public Status status() {
        try {
            return match == null
                    ? Status.EMPTY
                    : new Status(envelope.source(), envelope.tag(), Checks.wholeElements(envelope, type), false);
        } catch (Failure failure) {
            throw owner.failed("status", failure);
        }
    }

    @Override
    public Status receive(Span<?> data) {
        try (Observation seen = Observations.of(owner, "receive", envelope)) {
            return startReceive(data).awaitUninterruptibly();
        }
    }

    @Override
    public CoreRequest startReceive(Span<?> data) {
        try (Lane lane = owner.enter(Link.ORDINARY);
                Observation seen = Observations.of(owner, "async receive", envelope)) {
            Checks.writable(data, "data");
            long count = Checks.wholeElements(envelope, data.type());
            if (count > data.count()) {
                throw Checks.span(
                        ErrorClass.COUNT, "data", data, "is too short; the message has " + count + " elements");
            }
            Checks.retain(data, "data");
            try {
                CoreRequest request = new CoreRequest(
                        owner, take(lane, count == data.count() ? data : data.slice(0, count)), data, true);
                request.standFor("receive");
                request.address(envelope.source(), envelope.tag());
                lane.pending.add(request);
                return request;
            } catch (Failure failure) {
                Checks.release(data);
                throw failure;
            }
        } catch (Failure failure) {
            throw owner.failed("receive", failure);
        }
    }

    @Override
    public void close() {
        try {
            dismiss();
        } catch (Failure failure) {
            throw owner.failed("close", failure);
        }
    }

    @Override
    public AbstractCommunicator owner() {
        return owner;
    }

    @Override
    public void end(Lane lane) {
        if (match != null) {
            CoreRequest discarding =
                    new CoreRequest(owner, lane.channel().startDiscard(match, envelope.bytes()), null, false);
            if (!discarding.poll()) {
                lane.pending.add(discarding);
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return hash;
    }

    private Transfer take(Lane lane, Span<?> data) {
        if (!owner.link.dependents.remove(this)) {
            throw new Failure(ErrorClass.REQUEST, "the message has been received or closed; match another");
        }
        try {
            return match == null ? Transfer.SENT : lane.channel().startReceive(match, data);
        } catch (Failure refusal) {
            owner.link.dependents.add(this);
            throw refusal;
        }
    }
}
