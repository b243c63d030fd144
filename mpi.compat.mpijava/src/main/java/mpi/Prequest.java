package mpi;

import java.util.function.Supplier;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.compat.Pending;
import org.jspecify.annotations.Nullable;

/** A request that can be started again and again. */
@SuppressWarnings("checkstyle:MethodName") // The names are mpiJava's.
public class Prequest extends Request {
    /** Objects have another size each time, so each start is a new operation. */
    private final @Nullable Supplier<Request> starter;

    Prequest(PersistentRequest request, Datatype type) {
        super(Pending.prepared(request), type, null);
        this.starter = null;
    }

    Prequest(Supplier<Request> starter, Datatype type) {
        super(new Pending(null), type, null);
        this.starter = starter;
    }

    public void Start() {
        try {
            if (starter == null) {
                pending.start();
            } else if (pending.isActive()) {
                throw new MPIException("the request is still active; wait for it before starting it again");
            } else {
                Request started = starter.get();
                pending = started.pending;
                delivery = started.delivery;
            }
        } catch (RuntimeException e) {
            throw MPIException.of(e);
        }
    }

    public static void Startall(Prequest[] requests) {
        for (Prequest request : requests) {
            request.Start();
        }
    }

    @Override
    public boolean Is_null() {
        return false;
    }
}
