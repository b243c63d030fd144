package org.backplane.mpi.local;

import java.lang.ref.WeakReference;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.Step;
import org.backplane.mpi.spi.Structure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** Messages between two ranks, and the way to the communicator's collective calls. */
final class LocalChannel implements Channel {
    private final Seat seat;
    private final long context;
    private final Operation sending;
    private final Operation receiving;
    private final Probe probe;
    private final Admission admission = new Admission();
    private final Folds folds = new Folds();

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
        return probe.find(context, source, tag, wait, false, found) != null;
    }

    @Override
    public @Nullable Match match(int source, int tag, boolean wait, Envelope found) {
        return probe.find(context, source, tag, wait, true, found);
    }

    @Override
    public Transfer startSend(Span<?> data, int destination, int tag, SendMode mode, @Nullable Transfer spent) {
        admission.check(data);
        if (drop(data, destination, tag, mode)) {
            return Transfer.SENT;
        }
        Operation send = operation(spent);
        send.send(context, data, destination, tag, mode);
        return send;
    }

    @Override
    public Transfer startReceive(Span<?> data, int source, int tag, @Nullable Transfer spent) {
        admission.check(data);
        Operation receive = operation(spent);
        receive.receive(context, data, source, tag);
        return receive;
    }

    @Override
    public Transfer startReceive(Match message, Span<?> data) {
        admission.check(data);
        Operation receive = new Operation(seat);
        receive.receive((Message) message, data);
        return receive;
    }

    @Override
    public Transfer startDiscard(Match message, long bytes) {
        seat.owner.mailbox().discard((Message) message);
        return Transfer.SENT;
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
            @Nullable Reduction op,
            int root) {
        admission.check(send);
        admission.check(receive);
        Meeting meeting = seat.meeting();
        meeting.call.describe(kind, send, sendCount, sendBlocks, receive, receiveCount, receiveBlocks, op, root);
        meeting.exchange();
    }

    @Override
    public void collective(Step step) {
        admission.check(step);
        Meeting meeting = seat.meeting();
        meeting.call.describe(step);
        meeting.exchange();
    }

    @Override
    public Transfer start(Step step, @Nullable Transfer spent) {
        admission.check(step);
        Errand errand = spent instanceof Errand again ? again : new Errand(seat);
        errand.call.describe(step);
        errand.start(folds);
        return errand;
    }

    @Override
    public void reduce(Span<?> earlier, Span<?> later, Reduction op) {
        admission.check(earlier);
        admission.check(later);
        Fold fold = folds.of(later.type(), op);
        for (long done = 0; done < later.count(); done += fold.capacity) {
            int length = (int) Math.min(fold.capacity, later.count() - done);
            long skipped = done * later.type().bytes();
            fold.load(true, earlier.memory(), earlier.offset() + skipped, length);
            fold.load(false, later.memory(), later.offset() + skipped, length);
            fold.combine(op, length);
            fold.store(later.memory(), later.offset() + skipped, length);
        }
    }

    @Override
    public Structure structure() {
        return new LocalStructure(seat);
    }

    private Operation operation(@Nullable Transfer spent) {
        return spent instanceof Operation again ? again : new Operation(seat);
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
