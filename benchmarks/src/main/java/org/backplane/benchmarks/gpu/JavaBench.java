package org.backplane.benchmarks.gpu;

import java.nio.LongBuffer;

/** The loops of every Java contender, which are those of {@code gpu_loops.h}. */
public abstract class JavaBench implements Bench {
    protected final long[] elements = new long[Task.LARGEST / Long.BYTES];

    protected abstract void enqueueLaunch();

    protected abstract void enqueueChain();

    protected abstract void await();

    protected abstract void copyAndWait(boolean upload, boolean array, int bytes);

    protected abstract LongBuffer pageLocked();

    @Override
    public final void launch(int iterations) {
        for (int i = 0; i < iterations; i++) {
            enqueueLaunch();
        }
        await();
    }

    @Override
    public final void launchAndWait(int iterations) {
        for (int i = 0; i < iterations; i++) {
            enqueueLaunch();
            await();
        }
    }

    @Override
    public final void chain(int iterations) {
        for (int i = 0; i < iterations; i++) {
            enqueueChain();
        }
        await();
    }

    @Override
    public final void upload(boolean array, int bytes, int iterations) {
        for (int i = 0; i < iterations; i++) {
            copyAndWait(true, array, bytes);
        }
    }

    @Override
    public final void download(boolean array, int bytes, int iterations) {
        for (int i = 0; i < iterations; i++) {
            copyAndWait(false, array, bytes);
        }
    }

    @Override
    public final LongBuffer host(boolean array) {
        return array ? LongBuffer.wrap(elements) : pageLocked();
    }
}
