package org.backplane.ffi;

import org.jspecify.annotations.Nullable;

/** A library could not be loaded, or lacks a function. */
public final class FfiException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public FfiException(String message) {
        super(message);
    }

    public FfiException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
