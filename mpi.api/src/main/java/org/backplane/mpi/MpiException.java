package org.backplane.mpi;

import org.jspecify.annotations.Nullable;

/** An operation was refused or has failed. The message names the operation, the rank and the cause. */
public final class MpiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorClass errorClass;
    private final String operation;
    private final int rank;

    /** Describes a failure; {@code detail} gives its cause, in the vendor's words if the vendor found it. */
    public MpiException(ErrorClass errorClass, String operation, int rank, String detail, @Nullable Throwable cause) {
        super(operation + (rank == Mpi.NO_RANK ? "" : " on rank " + rank) + ": " + detail, cause);
        this.errorClass = errorClass;
        this.operation = operation;
        this.rank = rank;
    }

    public ErrorClass errorClass() {
        return errorClass;
    }

    /** The name of the method that failed, such as {@code allReduce}. */
    public String operation() {
        return operation;
    }

    /** The failing rank in {@link Mpi#world()}, or {@link Mpi#NO_RANK} if MPI has not started. */
    public int rank() {
        return rank;
    }
}
