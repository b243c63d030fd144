package org.backplane.mpi.spi;

import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.MpiException;
import org.jspecify.annotations.Nullable;

/** The cause of an error. The core adds the operation and the rank, which makes it an {@link MpiException}. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorClass errorClass;
    private final String detail;

    public Failure(ErrorClass errorClass, String detail) {
        this(errorClass, detail, null);
    }

    public Failure(ErrorClass errorClass, String detail, @Nullable Throwable cause) {
        super(detail, cause, false, false);
        this.errorClass = errorClass;
        this.detail = detail;
    }

    /** The two spans of one call share memory. A provider that knows addresses can find cases that the core cannot. */
    public static Failure overlap() {
        return new Failure(
                ErrorClass.BUFFER,
                "the spans 'send' and 'receive' overlap; keep them apart, or use the form with one span");
    }

    public ErrorClass errorClass() {
        return errorClass;
    }

    /** The exception for the user, with the calling thread's stack. */
    public MpiException in(String operation, int rank) {
        return new MpiException(errorClass, operation, rank, detail, getCause());
    }
}
