package mpi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a failure does: it is thrown, or it is printed and ends the job with its error class as the status. */
public final class Errhandler {
    static final Errhandler FATAL = new Errhandler(true);
    static final Errhandler RETURN = new Errhandler(false);

    private final boolean fatal;

    private Errhandler(boolean fatal) {
        this.fatal = fatal;
    }

    <V extends @Nullable Object> V call(Supplier<V> body) throws MPIException {
        try {
            return body.get();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    void run(Runnable body) throws MPIException {
        try {
            body.run();
        } catch (RuntimeException e) {
            throw raise(e);
        }
    }

    MPIException raise(RuntimeException cause) {
        return handle(MPIException.of(cause));
    }

    MPIException raise(int errorClass, String message) {
        return handle(new MPIException(errorClass, message, null));
    }

    /** Handles a program's own error code, which is not thrown. */
    void invoke(int code) {
        if (fatal) {
            end(new MPIException(code, "the program has raised error code " + code, null));
        }
    }

    private MPIException handle(MPIException failure) {
        if (fatal) {
            end(failure);
        }
        return failure;
    }

    private static void end(MPIException failure) {
        if (MPI.BINDING.isOpen()) {
            failure.printStackTrace();
            System.err.println(
                    "The error handler is MPI.ERRORS_ARE_FATAL. Set MPI.ERRORS_RETURN to catch such failures.");
            MPI.BINDING.abort(failure.getErrorClass());
        }
    }
}
