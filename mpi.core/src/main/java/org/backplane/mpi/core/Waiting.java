package org.backplane.mpi.core;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * What a thread does between two polls. Requests are polled, and never waited on in C, so that a wait can time out, be
 * interrupted, or see a cancellation. It does not sleep, because most libraries move data only while they are called.
 */
final class Waiting {
    static final long FOREVER = Long.MAX_VALUE;

    /** After about 100 µs the core is offered to other threads. */
    private static final int EAGER_ROUNDS = 2000;

    private Waiting() {}

    static long nanos(Duration timeout) {
        return TimeUnit.NANOSECONDS.convert(timeout);
    }

    /** The time at which a wait begins, which is read only if it matters. */
    static long start(long timeout) {
        return timeout > 0 && timeout != FOREVER ? System.nanoTime() : 0;
    }

    /** Returns whether there is time for another poll. */
    static boolean pause(long round, long start, long timeout, Session session, String operation) {
        if (timeout != FOREVER && (timeout <= 0 || System.nanoTime() - start >= timeout)) {
            return false;
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new Failure(ErrorClass.INTERRUPTED, "the thread was interrupted; the operation goes on")
                    .in(operation, session.world.rank);
        }
        backOff(round);
        return true;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is the point: ranks and threads may outnumber cores.
    static void backOff(long round) {
        if (round >= EAGER_ROUNDS) {
            Thread.yield();
        }
    }
}
