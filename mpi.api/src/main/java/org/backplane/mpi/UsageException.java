package org.backplane.mpi;

/**
 * Thrown by a {@link Program}, on every rank, to refuse its arguments. The message is shown once, with no stack trace,
 * and the job ends with status 2.
 */
public final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UsageException(String message) {
        super(message);
    }
}
