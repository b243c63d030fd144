package org.backplane.mpi.local;

import java.lang.ref.WeakReference;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.Transfer;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** Messages between two ranks, and the way to the communicator's collective calls. */
final class LocalChannel implements Channel {
    private final Seat seat;
    private final long context;
    private final Operation sending;
    private final Operation receiving;
    private final Probe probe;
    private final Admission admission = new Admission();

    /** Where data that is being replaced is sent from. The collector may take it between calls. */
    private WeakReference<Span<?>> spare = new WeakReference<>(null);

    LocalChannel(Seat seat, long context) {
        this.seat = seat;
        this.context = context;
        this.sending = new Operation(seat);
        this.receiving = new Operation(seat);
        this.probe = new Probe(seat);
    }

    @Override
    public void send(Span<?> data, int destination, int tag, SendMode mode) {
        admission.check(data);
        if (!drop(data, destination, tag, mode)) {
            sending.send(context, data, destination, tag, mode);
            check(sending.await());
        }
    }

    @Override
    public void receive(Span<?> data, int source, int tag, Envelope arrived) {
        admission.check(data);
        receiving.receive(context, data, source, tag);
        check(awaitReceive(arrived));
    }

    @Override
    public void sendReceive(
            Span<?> send, int destination, int sendTag, Span<?> receive, int source, int receiveTag, Envelope arrived) {
        // Both types are checked before anything starts.
        WireType.of(send.type());
        WireType.of(receive.type());
        admission.check(send);
        admission.check(receive);
        boolean lends = destination != Mpi.NO_RANK && !drop(send, destination, sendTag, SendMode.STANDARD);
        boolean receives = source != Mpi.NO_RANK;
        Span<?> lent = lends && receives && send.mayOverlap(receive) ? copy(send) : send;
        if (receives) {
            receiving.receive(context, receive, source, receiveTag);
        } else {
            arrived.describe(Mpi.NO_RANK, Mpi.ANY_TAG, 0);
        }
        if (lends) {
            sending.send(context, lent, destination, sendTag, SendMode.STANDARD);
        }
        // Neither span may be in use when a failure is thrown.
        Failure sendFailure = lends ? sending.await() : null;
        check(receives ? awaitReceive(arrived) : null);
        check(sendFailure);
    }

    @Override
    public boolean probe(int source, int tag, boolean wait, Envelope found) {
        return probe.find(context, source, tag, wait, found);
    }

    @Override
    public Transfer startSend(Span<?> data, int destination, int tag, SendMode mode) {
        admission.check(data);
        if (drop(data, destination, tag, mode)) {
            return Transfer.SENT;
        }
        Operation send = new Operation(seat);
        send.send(context, data, destination, tag, mode);
        return send;
    }

    @Override
    public Transfer startReceive(Span<?> data, int source, int tag) {
        admission.check(data);
        Operation receive = new Operation(seat);
        receive.receive(context, data, source, tag);
        return receive;
    }

    @Override
    public void collective(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Op op,
            int root) {
        admission.check(send);
        admission.check(receive);
        Meeting meeting = seat.meeting();
        meeting.call.describe(kind, op, root, send != null ? send : receive);
        meeting.call.sent.describe(send, sendCount, sendBlocks, kind.sendsBlocks());
        meeting.call.received.describe(receive, receiveCount, receiveBlocks, kind.receivesBlocks());
        meeting.exchange();
    }

    @Override
    public Structure structure() {
        return new LocalStructure(seat);
    }

    private boolean drop(Span<?> data, int destination, int tag, SendMode mode) {
        return mode != SendMode.SYNCHRONOUS
                && seat.peer(destination).mailbox().drop(context, seat.owner.process(), seat.rank(), tag, data);
    }

    private @Nullable Failure awaitReceive(Envelope arrived) {
        Failure failure = receiving.await();
        arrived.describe(receiving.source(), receiving.tag(), receiving.bytes());
        return failure;
    }

    private Span<?> copy(Span<?> data) {
        Span<?> copy = spare.get();
        if (copy == null || copy.type() != data.type() || copy.count() != data.count()) {
            try {
                copy = Span.allocate(data.type(), data.count());
            } catch (IllegalArgumentException | OutOfMemoryError e) {
                throw new Failure(
                        ErrorClass.RESOURCE,
                        "replacing " + data + " needs a copy that the heap cannot hold; use the form with two spans",
                        e);
            }
            spare = new WeakReference<>(copy);
        }
        Memory.copyRetained(data.memory(), data.offset(), copy.memory(), 0, data.bytes());
        return copy;
    }

    private static void check(@Nullable Failure failure) {
        if (failure != null) {
            throw failure;
        }
    }
}
