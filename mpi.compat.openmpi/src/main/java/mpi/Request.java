package mpi;

import java.util.Arrays;
import java.util.Optional;
import org.backplane.memory.ElementType;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Requests;
import org.backplane.mpi.compat.Type;
import org.jspecify.annotations.Nullable;

/** An operation under way. It turns null, or inactive if it is persistent, when its completion has been reported. */
public class Request implements Freeable {
    /** What counts the status of an operation that receives nothing, and that of a probe. */
    static final Type NO_DATA = Type.of(ElementType.BYTE);

    final Pending pending;
    final Errhandler handler;
    private final Type type;

    Request(Pending pending, Type type, Errhandler handler) {
        this.pending = pending;
        this.type = type;
        this.handler = handler;
    }

    @Override
    public void free() throws MPIException {
        handler.run(pending::free);
    }

    public final void cancel() throws MPIException {
        handler.run(pending::cancel);
    }

    public final boolean isNull() {
        return pending.isNull();
    }

    public final Status waitStatus() throws MPIException {
        return new Status(finish(), type);
    }

    public final void waitFor() throws MPIException {
        finish();
    }

    public final @Nullable Status testStatus() throws MPIException {
        return pending.isDone() ? waitStatus() : null;
    }

    /** As {@link #testStatus()}, and leaves the request active. */
    public final @Nullable Status getStatus() throws MPIException {
        return pending.isDone() ? new Status(handler.call(pending::peek), type) : null;
    }

    public final boolean test() throws MPIException {
        return testStatus() != null;
    }

    public static Status waitAnyStatus(Request[] requests) throws MPIException {
        return reportAny(requests, any(requests, true));
    }

    public static int waitAny(Request[] requests) throws MPIException {
        return waitAnyStatus(requests).getIndex();
    }

    public static @Nullable Status testAnyStatus(Request[] requests) throws MPIException {
        int index = any(requests, false);
        return index == Requests.NONE_DONE ? null : reportAny(requests, index);
    }

    public static int testAny(Request[] requests) throws MPIException {
        Status status = testAnyStatus(requests);
        return status == null ? MPI.UNDEFINED : status.getIndex();
    }

    public static Status[] waitAllStatus(Request[] requests) throws MPIException {
        Status[] statuses = new Status[requests.length];
        for (int i = 0; i < requests.length; i++) {
            statuses[i] = requests[i].waitStatus();
        }
        return statuses;
    }

    /** A failure leaves the later requests active. */
    public static void waitAll(Request[] requests) throws MPIException {
        for (Request request : requests) {
            request.finish();
        }
    }

    public static Status @Nullable [] testAllStatus(Request[] requests) throws MPIException {
        return Requests.areDone(requests, request -> request.pending) ? waitAllStatus(requests) : null;
    }

    public static boolean testAll(Request[] requests) throws MPIException {
        return testAllStatus(requests) != null;
    }

    public static Status @Nullable [] waitSomeStatus(Request[] requests) throws MPIException {
        return some(requests, true);
    }

    public static int @Nullable [] waitSome(Request[] requests) throws MPIException {
        return indices(some(requests, true));
    }

    public static Status @Nullable [] testSomeStatus(Request[] requests) throws MPIException {
        return some(requests, false);
    }

    public static int @Nullable [] testSome(Request[] requests) throws MPIException {
        return indices(some(requests, false));
    }

    private org.backplane.mpi.Status finish() throws MPIException {
        try {
            return pending.finish();
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    private static int any(Request[] requests, boolean wait) throws MPIException {
        return MPI.call(() -> Requests.any(requests, request -> request.pending, wait));
    }

    private static Status reportAny(Request[] requests, int index) throws MPIException {
        return index == Requests.NONE_ACTIVE
                ? new Status(Pending.NOTHING, NO_DATA).at(MPI.UNDEFINED)
                : requests[index].waitStatus().at(index);
    }

    private static Status @Nullable [] some(Request[] requests, boolean wait) throws MPIException {
        int[] done = MPI.call(() -> Optional.ofNullable(Requests.some(requests, request -> request.pending, wait)))
                .orElse(null);
        if (done == null) {
            return null;
        }

        Status[] statuses = new Status[done.length];
        for (int i = 0; i < done.length; i++) {
            statuses[i] = reportAny(requests, done[i]);
        }
        return statuses;
    }

    private static int @Nullable [] indices(Status @Nullable [] statuses) {
        return statuses == null
                ? null
                : Arrays.stream(statuses).mapToInt(Status::getIndex).toArray();
    }
}
