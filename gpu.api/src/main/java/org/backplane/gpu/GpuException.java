package org.backplane.gpu;

import org.jspecify.annotations.Nullable;

/** An operation was refused or has failed. The message names the operation, the device and the cause. */
public final class GpuException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorClass errorClass;
    private final String operation;

    /**
     * Describes a failure.
     *
     * @param place where it happened, as in {@code cuda device 0}
     * @param detail its cause, in the vendor's words if the vendor found it
     */
    public GpuException(
            ErrorClass errorClass, String operation, String place, String detail, @Nullable Throwable cause) {
        super(operation + " on " + place + ": " + detail, cause);
        this.errorClass = errorClass;
        this.operation = operation;
    }

    public ErrorClass errorClass() {
        return errorClass;
    }

    /** The name of the method that failed, such as {@code launch}. */
    public String operation() {
        return operation;
    }
}
