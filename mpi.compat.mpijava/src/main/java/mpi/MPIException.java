package mpi;

/** A failure of a call. It is unchecked, as in MPJ Express, and its cause is what the service has thrown. */
public class MPIException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MPIException() {}

    public MPIException(String message) {
        super(message);
    }

    public MPIException(Throwable cause) {
        super(cause);
    }

    static MPIException of(RuntimeException cause) {
        return cause instanceof MPIException own ? own : new MPIException(cause);
    }
}
