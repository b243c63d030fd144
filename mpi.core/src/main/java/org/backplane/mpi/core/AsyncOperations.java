package org.backplane.mpi.core;

import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Transfer;

/** Starts operations on one communicator. A request that is started takes over its span's retention. */
final class AsyncOperations extends AbstractOperations<Request> {
    private final CoreRequest completed;

    AsyncOperations(AbstractCommunicator owner) {
        super(owner, "async ");
        this.completed = owner.completed;
    }

    @Override
    public Request send(Span<?> data, int destination, int tag, SendMode mode) {
        try (Lane lane = owner.enter(Link.ORDINARY)) {
            lane.observe(owner, "async send", destination, tag, data);
            Checks.destination(owner.link, destination);
            Checks.sendTag(owner.link, tag);
            if (needsCopy(data, destination, mode)) {
                sendCopy(lane, data, destination, tag);
                return completed;
            }
            return start(lane, data, destination, tag, mode, false);
        } catch (Failure failure) {
            throw owner.failed("send", failure);
        }
    }

    @Override
    public Request receive(Span<?> data, int source, int tag) {
        try (Lane lane = owner.enter(Link.ORDINARY)) {
            lane.observe(owner, "async receive", source, tag, data);
            Checks.source(owner.link, source);
            Checks.receiveTag(owner.link, tag);
            Checks.writable(data, "data");
            return start(lane, data, source, tag, SendMode.STANDARD, true);
        } catch (Failure failure) {
            throw owner.failed("receive", failure);
        }
    }

    @Override
    Request collective(Lane lane, Step step) {
        CoreRequest request = new CollectiveRequest(owner, lane.channel().start(step, null), step);
        lane.collectives++;
        lane.pending.add(request);
        return request;
    }

    /** Whether a send is done by {@link #sendCopy}. */
    boolean needsCopy(Span<?> data, int destination, SendMode mode) {
        return Objects.requireNonNull(mode, "mode") == SendMode.BUFFERED
                ? destination != Mpi.NO_RANK
                : mode != SendMode.SYNCHRONOUS && owner.link.isUnchecked(data, destination, Long.MAX_VALUE);
    }

    /** Sends a copy of the data, and returns at once. */
    void sendCopy(Lane lane, Span<?> data, int destination, int tag) {
        SendMode mode = owner.link.isUnchecked(data, destination, -1) ? SendMode.SYNCHRONOUS : SendMode.STANDARD;
        owner.consumer.bufferedSends.send(owner, lane, data, destination, tag, mode);
    }

    private CoreRequest start(Lane lane, Span<?> data, int peer, int tag, SendMode mode, boolean receives) {
        Checks.retain(data, "data");
        boolean started = false;
        try {
            if (peer == Mpi.NO_RANK) {
                return completed;
            }
            Transfer transfer = receives
                    ? lane.channel().startReceive(data, peer, tag, null)
                    : lane.channel().startSend(data, peer, tag, mode, null);
            lane.balance += receives ? -1 : 1;
            if (!receives && transfer.isComplete() && transfer.failure() == null) {
                return completed;
            }
            started = true;
            CoreRequest request = new CoreRequest(owner, transfer, data, receives);
            request.address(peer, tag);
            if (receives && (peer == owner.link.rank || peer == Mpi.ANY_SOURCE)) {
                request.countAsFromSelf();
            }
            lane.pending.add(request);
            return request;
        } finally {
            if (!started) {
                Checks.release(data);
            }
        }
    }
}
