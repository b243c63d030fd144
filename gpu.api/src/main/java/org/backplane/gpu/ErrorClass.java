package org.backplane.gpu;

/** What kind of thing went wrong, in the same terms for every provider. */
public enum ErrorClass {
    /** An argument is wrong: an index, a span, a grid, a kernel's name or one of its arguments. */
    ARGUMENT,

    /** Something was used after it was closed, its device was reset, or its service was released. */
    STALE,

    /** The device, or the host's page-locked memory, has no room. */
    OUT_OF_MEMORY,

    /** A source could not be compiled or loaded. */
    COMPILATION,

    /** The provider or the device cannot do this, or lacks a library for it. */
    UNSUPPORTED,

    /**
     * The device cannot be used again until the JVM restarts, as after a kernel has used an illegal address on CUDA.
     * Its service is withdrawn.
     */
    DEVICE_LOST,

    /** Anything else that the vendor's library reports. */
    OTHER
}
