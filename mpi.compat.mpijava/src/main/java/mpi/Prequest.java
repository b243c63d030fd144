package mpi;

import java.util.function.Supplier;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A request that can be started again and again. Each start is a new operation: MPJ Express has no way to free one, so
 * between its runs it must hold nothing of the library's.
 */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Prequest extends Request {
    private @Nullable Supplier<Request> starter;

    Prequest(Supplier<Request> starter) {
        super(new Pending(null), MPI.BYTE, null);
        this.starter = starter;
    }

    public void Start() {
        if (pending.isActive()) {
            throw new MPIException("the request is still active; wait for it before starting it again");
        }
        Request started = MPI.call(() -> Refusal.ifNull(starter, ErrorClass.REQUEST, "request"))
                .get();
        pending = started.pending;
        delivery = started.delivery;
        type = started.type;
    }

    public static void Startall(Prequest[] requests) {
        for (Prequest request : requests) {
            request.Start();
        }
    }

    @Override
    public void Free() {
        super.Free();
        starter = null;
    }

    @Override
    public boolean Is_null() {
        return starter == null;
    }
}
