package mpi;

import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Type;

/** A request that can be started again and again. */
public final class Prequest extends Request {
    Prequest(PersistentRequest request, Type type, Errhandler handler) {
        super(Pending.prepared(request), type, handler);
    }

    public void start() throws MPIException {
        try {
            pending.start();
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public static void startAll(Prequest[] requests) throws MPIException {
        for (Prequest request : requests) {
            request.start();
        }
    }
}
