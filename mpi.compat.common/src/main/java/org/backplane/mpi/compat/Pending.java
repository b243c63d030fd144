package org.backplane.mpi.compat;

import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;
import org.jspecify.annotations.Nullable;

/** A request as the two APIs have it: it turns inactive when its completion has been reported. */
public final class Pending {
    /** What an inactive request reports. */
    public static final Status NOTHING = new Status(Mpi.ANY_SOURCE, Mpi.ANY_TAG, 0, false);

    private @Nullable Request active;
    private @Nullable PersistentRequest persistent;

    /** A request that is under way; or, given null, one that is null. */
    public Pending(@Nullable Request active) {
        this.active = active;
    }

    public static Pending prepared(PersistentRequest request) {
        Pending pending = new Pending(null);
        pending.persistent = request;
        return pending;
    }

    public void start() {
        PersistentRequest request = Refusal.ifNull(persistent, ErrorClass.REQUEST, "request");
        request.start();
        active = request;
    }

    public boolean isActive() {
        return active != null;
    }

    public boolean isNull() {
        return active == null && persistent == null;
    }

    /** Whether {@link #finish()} would return or throw at once. */
    public boolean isDone() {
        Request request = active;
        try {
            return request == null || request.test().isPresent();
        } catch (MpiException toldByFinish) {
            return true;
        }
    }

    /** Waits for the outcome, and leaves the request active. */
    public Status peek() {
        Request request = active;
        return request == null ? NOTHING : request.await();
    }

    /** Waits for the outcome, and reports it. A wait that is interrupted can be repeated. */
    public Status finish() {
        try {
            Status status = peek();
            active = null;
            return status;
        } catch (MpiException e) {
            if (e.errorClass() != ErrorClass.INTERRUPTED) {
                active = null;
            }
            throw e;
        }
    }

    public void cancel() {
        Request request = active;
        if (request != null) {
            request.cancel();
        }
    }

    /** Makes the request null. An operation that is under way goes on. */
    public void free() {
        PersistentRequest request = persistent;
        Request running = active;
        boolean done = isDone();
        active = null;
        persistent = null;
        if (request != null && (done || running == null)) {
            request.close();
        } else if (running != null && !done) {
            finishAlone(running, request);
        }
    }

    @Nullable
    Request active() {
        return active;
    }

    /** Nobody will wait, yet an array has its data only when someone has seen the request complete. */
    @SuppressWarnings("FutureReturnValueIgnored") // MPI gives the failure of a freed request to nobody.
    private static void finishAlone(Request running, @Nullable PersistentRequest request) {
        running.toFuture().whenComplete((status, failure) -> {
            if (request != null) {
                request.close();
            }
        });
    }
}
