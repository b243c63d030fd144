package org.backplane.mpi.core;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/**
 * What a thread does between two polls. Requests are polled, and never waited on in C, so that a wait can time out, be
 * interrupted, or see a cancellation. It sleeps only if the provider offers to, because most libraries move data only
 * while they are called.
 */
final class Waiting {
    static final long FOREVER = Long.MAX_VALUE;

    /** After about 100 µs the core is offered to other threads. */
    private static final int EAGER_ROUNDS = 2000;

    /** Yielding can starve the virtual threads that have yet to start, so one of them also naps now and then. */
    private static final int ROUNDS_BETWEEN_NAPS = 64;

    private static final long NAP_NANOS = 10_000;

    private Waiting() {}

    static long nanos(Duration timeout) {
        return TimeUnit.NANOSECONDS.convert(timeout);
    }

    /** The time at which a wait begins, which is read only if it matters. */
    static long start(long timeout) {
        return timeout > 0 && timeout != FOREVER ? System.nanoTime() : 0;
    }

    /** Pauses for one transfer, and returns whether there is time for another poll. */
    static boolean pause(Transfer transfer, long round, long start, long timeout, Session session, String operation) {
        long left = left(start, timeout, session, operation);
        if (left > 0 && !session.backend.await(transfer, left)) {
            backOff(round);
        }
        return left > 0;
    }

    /** The time that a wait has left. If it has any, an interrupt ends it. */
    static long left(long start, long timeout, Session session, String operation) {
        long left = timeout == FOREVER || timeout <= 0 ? timeout : timeout - (System.nanoTime() - start);
        if (left > 0 && Thread.currentThread().isInterrupted()) {
            throw new Failure(ErrorClass.INTERRUPTED, "the thread was interrupted; the operation goes on")
                    .in(operation, session.world.rank);
        }
        return left;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is the point: ranks and threads may outnumber cores.
    static void backOff(long round) {
        if (round < EAGER_ROUNDS) {
            return;
        }
        if (round % ROUNDS_BETWEEN_NAPS == 0 && isVirtual(Thread.currentThread())) {
            LockSupport.parkNanos(NAP_NANOS);
        } else {
            Thread.yield();
        }
    }

    /** Java 17 has no {@code Thread.isVirtual}, but the group of all virtual threads has this name. */
    private static boolean isVirtual(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        return group != null && "VirtualThreads".equals(group.getName());
    }
}
