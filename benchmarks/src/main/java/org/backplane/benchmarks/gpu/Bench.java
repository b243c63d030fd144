package org.backplane.benchmarks.gpu;

import java.nio.LongBuffer;

/**
 * One contender, set up on a device with a queue, memory and kernels of its own. Each method has waited for its work
 * when it returns. A kernel is one thread that adds its argument to a sum on the device.
 */
public interface Bench {
    /** The kernels of a chain add 1, 2 and so on up to this. */
    int CHAIN = 20;

    /** Enqueues kernels that add 1. */
    void launch(int iterations);

    /** As {@link #launch}, waiting for each. */
    void launchAndWait(int iterations);

    void chain(int iterations);

    /** Copies from the start of {@link #host}, and waits, each time. */
    void upload(boolean array, int bytes, int iterations);

    void download(boolean array, int bytes, int iterations);

    long sum();

    /** Its page-locked memory, or its array, which for C is ordinary memory. */
    LongBuffer host(boolean array);
}
