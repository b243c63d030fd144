package org.backplane.mpi.local;

import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;

/** A lock that allocates nothing, for work that never waits for a peer. It is one word of some {@link Lines}. */
record SpinLock(ByteBuffer lines, int at) {
    private static final int SPINS = 200;
    private static final int YIELDS = 200;
    private static final long NAP_NANOS = 50_000;

    boolean tryLock() {
        return (int) Lines.INT.getOpaque(lines, at) == 0 && Lines.INT.compareAndSet(lines, at, 0, 1);
    }

    void lock() {
        if (!tryLock()) {
            contend();
        }
    }

    void unlock() {
        Lines.INT.setRelease(lines, at, 0);
    }

    @SuppressWarnings("ThreadPriorityCheck") // The holder may need this core.
    private void contend() {
        for (long round = 0; !tryLock(); round++) {
            if (round < SPINS) {
                Thread.onSpinWait();
            } else if (round < SPINS + YIELDS) {
                Thread.yield();
            } else {
                // The holder is copying a large message.
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
    }
}
