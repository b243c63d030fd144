package org.backplane.mpi.core;

import static org.backplane.diagnosis.Observation.NONE;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.spi.Combining;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.JointHandle;
import org.backplane.mpi.spi.Passage;
import org.backplane.mpi.spi.Transfer;

/**
 * Guards a {@link JointHandle}, so that it ends once, when no call is under way: freed by its user, or abandoned when
 * the consumer or the provider goes first. Any number of threads may be in calls at once.
 */
final class Guard {
    /** New calls are refused. */
    private static final int BARRED = 1 << 30;

    /** The handle is abandoned by whoever ends the last call. */
    private static final int REVOKED = 1 << 29;

    private static final int ENDED = 1 << 28;
    private static final int CALLS = ENDED - 1;
    private static final long NAP_NANOS = 100_000;
    private static final VarHandle STATE = Fields.handle(MethodHandles.lookup(), "state", int.class);

    final Consumer consumer;
    final Session session;

    /** What reports put before an operation, such as {@code window}. */
    final String kind;

    /** Of several threads in calls, it has the last at most. */
    final Caller caller = new Caller();

    /** The locks that this rank holds through the handle. */
    final Set<Passage> locks = ConcurrentHashMap.newKeySet(1);

    /** The consumer's communicator of this rank alone, which outlives all others. It owns the requests. */
    private final AbstractCommunicator home;

    private final JointHandle handle;
    private final ErrorClass whenClosed;
    private final String description;
    private final Call call = this::exit;
    private final Started requests = new Started();

    /** The number of calls under way, and the flags. */
    private volatile int state;

    private Guard(AbstractCommunicator maker, JointHandle handle, ErrorClass whenClosed, String description) {
        this.consumer = maker.consumer;
        this.session = maker.link.session;
        this.home = consumer.home();
        this.handle = handle;
        this.whenClosed = whenClosed;
        this.description = description;
        this.kind = whenClosed.name().toLowerCase(Locale.ROOT);
    }

    /**
     * Takes charge of a new handle, within the call on the communicator that has made it.
     *
     * @param whenClosed the class of the failure that a call gets after the user's close
     * @param description what follows "the" in messages, such as {@code file 'a.dat'}
     */
    static Guard of(AbstractCommunicator maker, JointHandle handle, ErrorClass whenClosed, String description) {
        Guard guard = new Guard(maker, handle, whenClosed, description);
        if (!guard.session.track(guard) || guard.consumer.isReleased()) {
            guard.revoke();
        }
        return guard;
    }

    /** Begins a call, which closing the result ends. */
    Call enter() {
        Combining.refuseIfInside();
        if (((int) STATE.getAndAdd(this, 1) & BARRED) != 0) {
            exit();
            throw stale();
        }
        caller.note();
        return call;
    }

    boolean isOpen() {
        return (state & BARRED) == 0;
    }

    /**
     * Starts an operation, within a call. It cannot be cancelled, and {@link #close()} waits for it.
     *
     * @param data what stays retained until the operation completes
     * @param receives whether the transfer describes what has arrived in {@code data}, for the status
     */
    CoreRequest start(String operation, Span<?> data, boolean receives, Supplier<Transfer> starter) {
        try (Lane lane = home.enter(Link.ORDINARY)) {
            Checks.retain(data, "data");
            CoreRequest request = null;
            try {
                request = new CoreRequest(home, starter.get(), data, receives);
            } finally {
                if (request == null) {
                    Checks.release(data);
                }
            }
            request.standFor(operation);
            lane.pending.add(request);
            requests.add(request);
            return request;
        }
    }

    /** Notes that this thread's call is about one rank, unless that is negative. */
    void aimAt(int target) {
        caller.note(target < 0 ? NONE : target, NONE, NONE, NONE);
    }

    /** The operations that have been started, and perhaps some that are done. */
    List<CoreRequest> requests() {
        return requests.snapshot();
    }

    /** Waits for the operations that have been started. Each keeps its own failure. */
    void awaitRequests() {
        await(requests);
    }

    /** As {@link #awaitRequests()}, for some of them. */
    void await(Started some) {
        some.await(() -> (state & REVOKED) != 0);
    }

    /**
     * The user's close, which is collective. It refuses new calls, waits for those under way and for the requests, and
     * frees the handle, which is closed even if that fails. Closing again does nothing.
     */
    void close() {
        if (((int) STATE.getAndAdd(this, 1) & BARRED) != 0
                || ((int) STATE.getAndBitwiseOr(this, BARRED) & BARRED) != 0) {
            exit();
            return;
        }
        caller.note();
        try (Observation seen = Observations.of(this, "close")) {
            while ((state & CALLS) > 1 && (state & REVOKED) == 0) {
                LockSupport.parkNanos(NAP_NANOS);
            }
            awaitRequests();
            if ((state & REVOKED) == 0) {
                STATE.getAndBitwiseOr(this, ENDED);
                end(handle::free);
            }
        } catch (Failure failure) {
            throw failed("close", failure);
        } finally {
            exit();
        }
    }

    /** Gives the handle up as soon as no call is under way. It never waits. */
    void revoke() {
        STATE.getAndAdd(this, 1);
        STATE.getAndBitwiseOr(this, BARRED | REVOKED);
        exit();
    }

    MpiException failed(String operation, Failure failure) {
        return failure.in(operation, session.world.rank);
    }

    @Override
    public String toString() {
        return description;
    }

    /** Ends a call, for a caller that has not kept what {@link #enter()} gave. */
    void exit() {
        caller.forget();
        if ((int) STATE.getAndAdd(this, -1) == (BARRED | REVOKED | 1)
                && ((int) STATE.getAndBitwiseOr(this, ENDED) & ENDED) == 0) {
            if (locks.isEmpty() || !consumer.leavesEarly) {
                end(handle::abandon);
            } else {
                // Unlocking may wait until the target makes an MPI call.
                Daemons.named("backplane-unlock", () -> end(this::unlockAndAbandon))
                        .start();
            }
        }
    }

    private void unlockAndAbandon() {
        for (Passage lock : locks) {
            try {
                lock.end();
            } catch (Failure failure) {
                // The lock's owner has gone, and with it any use for the epoch's results.
            }
        }
        handle.abandon();
    }

    private void end(Runnable ending) {
        try {
            ending.run();
        } finally {
            session.forget(this);
        }
    }

    private Failure stale() {
        return (state & REVOKED) != 0
                ? Consumer.stale()
                : new Failure(whenClosed, "the " + description + " is closed; close it only after its last use");
    }

    /** A call under way. */
    interface Call extends AutoCloseable {
        @Override
        void close();
    }
}
