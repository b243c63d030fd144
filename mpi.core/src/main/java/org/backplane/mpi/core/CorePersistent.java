package org.backplane.mpi.core;

import java.util.concurrent.atomic.AtomicLong;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Channel;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * A persistent request. Unless the provider has a {@link Plan} for it, each run is a non-blocking operation: this is
 * the one place where persistence is emulated. It keeps its spans retained until it ends.
 */
abstract non-sealed class CorePersistent extends CoreRequest
        implements PersistentRequest, Dependent, Progress.Restartable {
    private static final AtomicLong SERIALS = new AtomicLong();

    final long serial = SERIALS.incrementAndGet();

    /** The kind of call that a start is to the {@link Link}. */
    private final int kind;

    private @Nullable Transfer spent;
    private Status last = Status.EMPTY;
    private volatile boolean ended;

    CorePersistent(AbstractCommunicator owner, int kind, @Nullable Span<?> received) {
        super(owner, Transfer.SENT, received, true);
        this.kind = kind;
        finish(null);
    }

    @Override
    public final void start() {
        try (Lane lane = owner.enter(kind);
                Observation seen = Observations.ofStart(this)) {
            if (!poll()) {
                throw stillRunning();
            }
            checkOpen();
            if (!runAtOnce(lane)) {
                progress().restart(this, lane);
            }
        } catch (Failure failure) {
            throw owner.failed("start", failure);
        }
    }

    @Override
    public final void close() {
        cancel();
        dismiss();
    }

    @Override
    public final AbstractCommunicator owner() {
        return owner;
    }

    @Override
    public final void end(Lane lane) {
        progress().exclusively(() -> {
            ended = true;
            if (isDone()) {
                dispose();
            }
        });
        if (!poll()) {
            lane.pending.add(this);
        }
    }

    @Override
    public final void run(Lane lane) {
        checkOpen();
        if (!isDone()) {
            throw stillRunning();
        }
        Transfer next = begin(lane.channel(), spent);
        if (next != spent && next != Transfer.SENT) {
            spent = next;
        }
        lane.balance += balance();
        lane.collectives += kind == Link.COLLECTIVE ? 1 : 0;
        restart(next);
        if (receivesFromSelf()) {
            countAsFromSelf();
        }
        settle();
    }

    /** Takes an idle request to another provider's communicator. */
    final void moveTo(Lane lane, Session next) {
        progress().exclusively(this::unprepare);
        prepare(lane.channel());
        spent = null;
        session = next;
    }

    /** What a run adds to {@link Lane#balance}. */
    abstract int balance();

    /** What a run moves at most, for reports. */
    abstract long bytes();

    /** The tag of its messages, or 0. */
    final int tag() {
        return tag == Observation.NONE ? 0 : tag;
    }

    /** A number that all ranks give a collective request, or 0. */
    long number() {
        return 0;
    }

    /** Has the provider make what it needs for all runs. */
    void prepare(Channel channel) {}

    void unprepare() {}

    /** Does a run that needs no transfer of this request's, if this is one, and returns whether it has. */
    boolean runAtOnce(Lane lane) {
        return false;
    }

    boolean receivesFromSelf() {
        return false;
    }

    abstract Transfer begin(Channel channel, @Nullable Transfer spent);

    /** Releases the spans and what the provider has made. It is called once, when no run is under way. */
    abstract void dispose();

    @Override
    final void letGo() {
        if (ended) {
            dispose();
        }
    }

    @Override
    final Status arrived(int source, int tag, long count) {
        Status status = last;
        if (status.source() != source || status.tag() != tag || status.count() != count) {
            status = super.arrived(source, tag, count);
            last = status;
        }
        return status;
    }

    private void checkOpen() {
        if (ended) {
            throw new Failure(ErrorClass.REQUEST, "the persistent request is closed; close it only after its last use");
        }
    }

    private Failure stillRunning() {
        return new Failure(ErrorClass.REQUEST, "the last " + operation() + " is still under way; await it first");
    }
}
