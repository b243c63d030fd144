package mpi;

import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.MpiException;
import org.jspecify.annotations.Nullable;

/** A failure of a call. Its code is its class, and its cause is what the service has thrown. */
public final class MPIException extends Exception {
    private static final long serialVersionUID = 1L;

    private final int errorClass;

    public MPIException(String message) {
        this(MPI.SUCCESS, message, null);
    }

    public MPIException(Throwable cause) {
        this(MPI.SUCCESS, String.valueOf(cause), cause);
    }

    MPIException(int errorClass, @Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
        this.errorClass = errorClass;
    }

    public int getErrorCode() {
        return errorClass;
    }

    public int getErrorClass() {
        return errorClass;
    }

    static MPIException of(RuntimeException cause) {
        return new MPIException(
                cause instanceof MpiException failure ? classOf(failure.errorClass()) : MPI.ERR_ARG,
                cause instanceof MpiException ? cause.getMessage() : cause.toString(),
                cause);
    }

    private static int classOf(ErrorClass kind) {
        return switch (kind) {
            case BUFFER -> MPI.ERR_BUFFER;
            case COUNT -> MPI.ERR_COUNT;
            case TYPE -> MPI.ERR_TYPE;
            case TAG -> MPI.ERR_TAG;
            case COMMUNICATOR -> MPI.ERR_COMM;
            case RANK -> MPI.ERR_RANK;
            case REQUEST -> MPI.ERR_REQUEST;
            case ROOT -> MPI.ERR_ROOT;
            case GROUP -> MPI.ERR_GROUP;
            case OP -> MPI.ERR_OP;
            case TOPOLOGY -> MPI.ERR_TOPOLOGY;
            case SPAWN -> MPI.ERR_SPAWN;
            case PORT -> MPI.ERR_PORT;
            case NAME -> MPI.ERR_NAME;
            case FILE -> MPI.ERR_FILE;
            case NO_SUCH_FILE -> MPI.ERR_NO_SUCH_FILE;
            case FILE_EXISTS -> MPI.ERR_FILE_EXISTS;
            case ACCESS -> MPI.ERR_ACCESS;
            case NO_SPACE -> MPI.ERR_NO_SPACE;
            case IO -> MPI.ERR_IO;
            case WINDOW -> MPI.ERR_WIN;
            case EPOCH -> MPI.ERR_RMA_SYNC;
            case RANGE -> MPI.ERR_DISP;
            case ARGUMENT -> MPI.ERR_ARG;
            case TRUNCATED -> MPI.ERR_TRUNCATE;
            case RESOURCE -> MPI.ERR_NO_MEM;
            case UNSUPPORTED -> MPI.ERR_UNSUPPORTED_OPERATION;
            default -> MPI.ERR_OTHER;
        };
    }
}
