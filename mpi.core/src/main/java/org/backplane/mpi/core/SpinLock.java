package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.backplane.mpi.spi.Combining;

/**
 * A lock that costs one atomic step, since it wakes nobody. It is not reentrant, and a user reduction is refused it.
 */
final class SpinLock {
    private static final VarHandle LOCKED = Fields.handle(MethodHandles.lookup(), "locked", boolean.class);

    @SuppressWarnings("UnusedVariable") // Used through LOCKED.
    private boolean locked;

    void lock() {
        Combining.refuseIfInside();
        for (long round = 0; !LOCKED.compareAndSet(this, false, true); round += 16) {
            Thread.onSpinWait();
            Waiting.backOff(round);
        }
    }

    void unlock() {
        LOCKED.setRelease(this, false);
    }
}
