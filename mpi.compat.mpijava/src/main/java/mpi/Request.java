package mpi;

import java.util.Arrays;
import java.util.function.Consumer;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Requests;
import org.jspecify.annotations.Nullable;

/** An operation under way. It turns null, or inactive if it is persistent, when its completion has been reported. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Request {
    Pending pending;

    /** What is left to do when the message has arrived. */
    @Nullable
    Consumer<org.backplane.mpi.Status> delivery;

    Datatype type;

    Request(Pending pending, Datatype type, @Nullable Consumer<org.backplane.mpi.Status> delivery) {
        this.pending = pending;
        this.type = type;
        this.delivery = delivery;
    }

    public Status Wait() {
        try {
            boolean active = pending.isActive();
            org.backplane.mpi.Status found = pending.finish();
            if (active && delivery != null) {
                delivery.accept(found);
            }
            return new Status(found, type);
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public @Nullable Status Test() {
        return pending.isDone() ? Wait() : null;
    }

    public boolean Is_null() {
        return pending.isNull();
    }

    /** Makes the request null. An operation that is under way goes on. MPJ Express lacks this. */
    public void Free() {
        MPI.run(pending::free);
    }

    public void Cancel() {
        MPI.run(pending::cancel);
    }

    /** Does nothing: there is nothing to release. MPJ Express has made it public, so programs may call it. */
    @Override
    @SuppressWarnings({"deprecation", "removal", "Finalize", "checkstyle:NoFinalizer"})
    public void finalize() {}

    /** The status has the index {@link MPI#UNDEFINED} if no request is active. */
    public static Status Waitany(Request[] requests) {
        return report(requests, MPI.call(() -> Requests.any(requests, request -> request.pending, true)));
    }

    /** Null if no request has completed now, as in MPJ Express also if none is active. */
    public static @Nullable Status Testany(Request[] requests) {
        int index = Requests.any(requests, request -> request.pending, false);
        return index < 0 ? null : report(requests, index);
    }

    public static Status[] Waitall(Request[] requests) {
        Status[] statuses = new Status[requests.length];
        for (int i = 0; i < requests.length; i++) {
            statuses[i] = requests[i] == null ? MPI.REQUEST_NULL.Wait() : report(requests, i);
        }
        return statuses;
    }

    public static Status @Nullable [] Testall(Request[] requests) {
        return Requests.areDone(requests, request -> request.pending) ? Waitall(requests) : null;
    }

    public static Status[] Waitsome(Request[] requests) {
        return some(requests, true);
    }

    public static Status[] Testsome(Request[] requests) {
        return some(requests, false);
    }

    private static Status report(Request[] requests, int index) {
        return index == Requests.NONE_ACTIVE
                ? MPI.REQUEST_NULL.Wait().at(MPI.UNDEFINED)
                : requests[index].Wait().at(index);
    }

    private static Status[] some(Request[] requests, boolean wait) {
        return MPI.call(() -> {
            int[] done = Requests.some(requests, request -> request.pending, wait);
            return done == null
                    ? new Status[0]
                    : Arrays.stream(done)
                            .mapToObj(index -> report(requests, index))
                            .toArray(Status[]::new);
        });
    }
}
