package org.backplane.mpi.core;

import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Warns of a close that waits long for other ranks, since it may hide an exception. Its thread ends when idle. */
final class Vigil {
    private static final int WARN_SECONDS = 5;
    private static final long ROUND_NANOS = 500_000_000;

    private final Set<Wait> waits = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean watching = new AtomicBoolean();
    private volatile @Nullable Future<?> overdue;

    /** Notes that this thread is in a close, until it closes the result. */
    Wait begin(Guard guard) {
        Wait wait = new Wait(guard);
        waits.add(wait);
        if (!watching.get() && watching.compareAndSet(false, true)) {
            Daemons.named("backplane-vigil", this::watch).start();
        }
        return wait;
    }

    void leftBehind(Future<?> close) {
        overdue = close;
    }

    /** The nanoseconds for which to wait, which are none while the ranks have not come to an earlier close. */
    long patience(int seconds) {
        Future<?> earlier = overdue;
        return earlier == null || earlier.isDone() ? TimeUnit.SECONDS.toNanos(seconds) : 0;
    }

    private void watch() {
        do {
            LockSupport.parkNanos(ROUND_NANOS);
            waits.forEach(Wait::check);
            watching.set(false);
        } while (!waits.isEmpty() && watching.compareAndSet(false, true));
    }

    /** A close under way. */
    final class Wait implements AutoCloseable {
        private final Guard guard;
        private final Thread thread = Thread.currentThread();
        private final long start = System.nanoTime();

        private Wait(Guard guard) {
            this.guard = guard;
        }

        @Override
        public void close() {
            waits.remove(this);
        }

        private void check() {
            if (System.nanoTime() - start >= TimeUnit.SECONDS.toNanos(WARN_SECONDS) && waits.remove(this)) {
                String message = "rank " + guard.session.world.rank + " has waited " + WARN_SECONDS
                        + " seconds for the other ranks of the " + guard + " to close it, or its epoch. If an exception"
                        + " has brought it here, the job may hang; catch that within the block, and call abort"
                        + Arrays.stream(thread.getStackTrace())
                                .map(frame -> "\n\tat " + frame)
                                .collect(Collectors.joining());
                System.getLogger("org.backplane.mpi").log(System.Logger.Level.WARNING, message);
            }
        }
    }
}
