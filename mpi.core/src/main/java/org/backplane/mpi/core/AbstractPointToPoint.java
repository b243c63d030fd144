package org.backplane.mpi.core;

import static org.backplane.diagnosis.Observation.NONE;

import java.util.Objects;
import java.util.Optional;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.NeighbourOperations;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Match;
import org.jspecify.annotations.Nullable;

/** Blocking messages between two ranks. */
abstract class AbstractPointToPoint extends AbstractCommunicator {
    private final AsyncOperations async = new AsyncOperations(this);
    private final PersistentOperations persistent = new PersistentOperations(async);

    AbstractPointToPoint(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public final NeighbourOperations<Request> async() {
        return async;
    }

    @Override
    public final NeighbourOperations<PersistentRequest> persistent() {
        return persistent;
    }

    @Override
    public final void send(Span<?> data, int destination, int tag, SendMode mode) {
        try (Lane lane = enter(Link.ORDINARY)) {
            lane.note(destination, tag, NONE, NONE);
            lane.observe(this, "send", destination, tag, data);
            Checks.destination(link, destination);
            Checks.sendTag(link, tag);
            Checks.retain(data, "data");
            try {
                if (async.needsCopy(data, destination, mode)) {
                    async.sendCopy(lane, data, destination, tag);
                } else if (destination != Mpi.NO_RANK) {
                    lane.channel().send(data, destination, tag, mode);
                    lane.balance++;
                }
            } finally {
                Checks.release(data);
            }
        } catch (Failure failure) {
            throw failed("send", failure);
        }
    }

    @Override
    public final Status receive(Span<?> data, int source, int tag) {
        try (Lane lane = enter(Link.ORDINARY)) {
            lane.note(NONE, NONE, source, tag);
            lane.observe(this, "receive", source, tag, null);
            Checks.source(link, source);
            Checks.receiveTag(link, tag);
            Checks.writable(data, "data");
            Checks.retain(data, "data");
            try {
                if (source == Mpi.NO_RANK) {
                    return Status.EMPTY;
                }
                lane.channel().receive(data, source, tag, lane.envelope);
                lane.balance--;
            } catch (Failure failure) {
                lane.balance -= hasConsumed(failure) ? 1 : 0;
                throw failure;
            } finally {
                Checks.release(data);
            }
            lane.received();
            return lane.status(data.type());
        } catch (Failure failure) {
            throw failed("receive", failure);
        }
    }

    @Override
    public final Status sendReceive(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag) {
        return exchange(send, destination, sendTag, receive, source, receiveTag, false);
    }

    @Override
    public final Status sendReceive(Span<?> data, int destination, int sendTag, int source, int receiveTag) {
        return exchange(data, destination, sendTag, data, source, receiveTag, true);
    }

    @Override
    public final Status probe(ElementType<?> type, int source, int tag) {
        return Objects.requireNonNull(probe("probe", type, source, tag, true));
    }

    @Override
    public final Optional<Status> tryProbe(ElementType<?> type, int source, int tag) {
        return Optional.ofNullable(probe("tryProbe", type, source, tag, false));
    }

    @Override
    public final Message match(ElementType<?> type, int source, int tag) {
        return Objects.requireNonNull(match("match", type, source, tag, true));
    }

    @Override
    public final Optional<Message> tryMatch(ElementType<?> type, int source, int tag) {
        return Optional.ofNullable(match("tryMatch", type, source, tag, false));
    }

    private Status exchange(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag, boolean inPlace) {
        try (Lane lane = enter(Link.ORDINARY)) {
            lane.note(destination, sendTag, source, receiveTag);
            lane.observe(this, "sendReceive", source, receiveTag, send);
            Checks.destination(link, destination);
            Checks.sendTag(link, sendTag);
            Checks.source(link, source);
            Checks.receiveTag(link, receiveTag);
            Checks.writable(receive, inPlace ? "data" : "receive");
            // A provider packs the send first, if a selection may overlap.
            if (!inPlace && !send.isSelection() && !receive.isSelection()) {
                Checks.apart(send, receive);
            }
            Checks.retain(send, inPlace ? "data" : "send", receive, "receive");
            int to = destination;
            try {
                if (link.isUnchecked(send, destination, receive.bytes())) {
                    to = Mpi.NO_RANK;
                    // What the provider refuses, it must refuse before anything is sent.
                    lane.channel().sendReceive(send, to, sendTag, receive, Mpi.NO_RANK, receiveTag, lane.envelope);
                    async.sendCopy(lane, send, destination, sendTag);
                }
                lane.channel().sendReceive(send, to, sendTag, receive, source, receiveTag, lane.envelope);
                lane.balance += balance(to, source);
            } catch (Failure failure) {
                lane.balance += hasConsumed(failure) ? balance(to, source) : 0;
                throw failure;
            } finally {
                Checks.release(send);
                Checks.release(receive);
            }
            lane.received();
            return lane.status(receive.type());
        } catch (Failure failure) {
            throw failed("sendReceive", failure);
        }
    }

    private @Nullable Status probe(String operation, ElementType<?> type, int source, int tag, boolean wait) {
        try (Lane lane = enter(Link.ORDINARY)) {
            lane.note(NONE, NONE, source, tag);
            lane.observe(this, operation, source, tag, null);
            Checks.source(link, source);
            Checks.receiveTag(link, tag);
            Objects.requireNonNull(type, "type");
            if (source == Mpi.NO_RANK) {
                return Status.EMPTY;
            }
            return lane.channel().probe(source, tag, wait, lane.envelope) ? lane.status(type) : null;
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    private @Nullable Message match(String operation, ElementType<?> type, int source, int tag, boolean wait) {
        try (Lane lane = enter(Link.ORDINARY)) {
            lane.note(NONE, NONE, source, tag);
            lane.observe(this, operation, source, tag, null);
            Checks.source(link, source);
            Checks.receiveTag(link, tag);
            Objects.requireNonNull(type, "type");
            Envelope found = new Envelope();
            if (source == Mpi.NO_RANK) {
                return new CoreMessage(this, type, found, null);
            }
            Match match = lane.channel().match(source, tag, wait, found);
            lane.balance -= match == null ? 0 : 1;
            return match == null ? null : new CoreMessage(this, type, found, match);
        } catch (Failure failure) {
            throw failed(operation, failure);
        }
    }

    private static int balance(int destination, int source) {
        return (destination == Mpi.NO_RANK ? 0 : 1) - (source == Mpi.NO_RANK ? 0 : 1);
    }

    /** Whether a receive has failed over its message, and not before it had one. */
    private static boolean hasConsumed(Failure failure) {
        return failure.errorClass() == ErrorClass.TRUNCATED || failure.errorClass() == ErrorClass.TYPE;
    }
}
