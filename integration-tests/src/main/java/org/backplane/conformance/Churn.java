package org.backplane.conformance;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** A thread that keeps the collector moving objects, and fills the places that they have left, until it is closed. */
public final class Churn implements AutoCloseable {
    private static final int BLOCKS_BETWEEN_FULL_COLLECTIONS = 2000;

    private final long before = collectionsSoFar();
    private final Background<Boolean> thread;
    private volatile boolean closed;

    public Churn() {
        thread = Background.run(this::litter);
    }

    public long collections() {
        return collectionsSoFar() - before;
    }

    @Override
    public void close() {
        closed = true;
        thread.await();
    }

    private void litter() {
        byte[][] garbage = new byte[256][];
        for (int i = 0; !closed; i++) {
            byte[] block = new byte[20_000];
            Arrays.fill(block, (byte) -1);
            garbage[i % garbage.length] = block;
            if (i % BLOCKS_BETWEEN_FULL_COLLECTIONS == 0) {
                System.gc();
            } else if (i % 128 == 0) {
                LockSupport.parkNanos(2_000_000);
            }
        }
    }

    private static long collectionsSoFar() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                .max()
                .orElse(0);
    }
}
