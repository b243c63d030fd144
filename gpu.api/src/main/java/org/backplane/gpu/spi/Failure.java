package org.backplane.gpu.spi;

import org.backplane.gpu.ErrorClass;

/**
 * An error, to which the core adds the operation and the device. After one of the class {@link ErrorClass#DEVICE_LOST}
 * the core withdraws the device, says that the JVM must restart, and calls the provider only to wait and to free.
 */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorClass errorClass;

    /** Describes an error; {@code detail} names the cause, in the vendor's words if it has any, and the remedy. */
    public Failure(ErrorClass errorClass, String detail) {
        super(detail);
        this.errorClass = errorClass;
    }

    public ErrorClass errorClass() {
        return errorClass;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }
}
