package org.backplane.gpu;

/** Something that kernels can do on some devices. OpenCL answers from the device's extensions. */
public enum Feature {
    /** Atomic operations on 32-bit integers in device memory. */
    GLOBAL_ATOMICS(1, 1),

    /** Atomic operations on 32-bit integers in a block's shared memory. */
    SHARED_ATOMICS(1, 2),

    /** Arithmetic on {@code double}. */
    NATIVE_DOUBLE(1, 3),

    /** Exchanging values within a warp, or an OpenCL sub-group. */
    WARP_SHUFFLE(3, 0),

    /** Launching kernels from kernels. */
    DYNAMIC_PARALLELISM(3, 5);

    private final int major;
    private final int minor;

    Feature(int major, int minor) {
        this.major = major;
        this.minor = minor;
    }

    /** The first compute level that has the feature. */
    public ComputeLevel level() {
        return new ComputeLevel(major, minor);
    }
}
