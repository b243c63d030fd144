package org.backplane.mpi.local;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.backplane.mpi.local.Condition.Effort;

/**
 * Where one rank's threads wait. A thread spins while an answer is likely to come at once, then offers its core, and
 * then sleeps until whoever meets its condition wakes it.
 */
final class WaitingRoom {
    static final long FOREVER = Long.MAX_VALUE;

    /** A spin takes some tens of nanoseconds. */
    private static final int SPINS = 600;

    private static final int SPINS_BEFORE_HELPING = 100;

    /** Waking takes some tens of microseconds, which after this long no longer matters. */
    private static final long AWAKE_NANOS = 1_000_000;

    private static final long CROWDED_AWAKE_NANOS = 100_000;

    private static final int LOOKS_BETWEEN_YIELDS = 32;

    private final boolean crowded;

    /** Threads may lose each other's counts, which does no harm. */
    private int idleLooks;

    /** The sleeping threads, and at the same indices what they wait for. */
    private final List<Thread> threads = new ArrayList<>();

    private final List<Condition> conditions = new ArrayList<>();
    private volatile boolean occupied;

    /** With {@code crowded} there are more ranks than cores, so spinning would only keep the answer from coming. */
    WaitingRoom(boolean crowded) {
        this.crowded = crowded;
    }

    /** Notes a look that has found nothing. A program that keeps looking must let the other ranks run. */
    @SuppressWarnings("ThreadPriorityCheck") // Yielding is the point.
    void idle() {
        if (crowded && ++idleLooks % LOOKS_BETWEEN_YIELDS == 0) {
            Thread.yield();
        }
    }

    /** Whether a thread sleeps here. If not, one that comes will see every volatile write made before this call. */
    boolean isOccupied() {
        return occupied;
    }

    /** Waits until a condition is met. An interrupt is kept for later. */
    void await(Condition condition) {
        boolean interrupted = false;
        while (!await(condition, FOREVER)) {
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Returns whether a condition was met before the time ran out or the thread was interrupted. */
    boolean await(Condition condition, long nanos) {
        for (int spin = 0, spins = crowded ? 1 : SPINS; spin < spins && !condition.isMet(); spin++) {
            condition.advance(spin < SPINS_BEFORE_HELPING ? Effort.OWN : Effort.HELP);
            if (condition.isMet()) {
                return true;
            }
            Thread.onSpinWait();
        }
        return condition.isMet() || linger(condition, nanos);
    }

    /** Wakes the threads whose condition has been met, which must have been by a volatile write. */
    void wake() {
        if (occupied) {
            wakeSleepers();
        }
    }

    /** What each sleeping thread waits for. */
    synchronized Map<Thread, Condition> sleepers() {
        Map<Thread, Condition> sleepers = new LinkedHashMap<>();
        for (int i = 0; i < threads.size(); i++) {
            sleepers.put(threads.get(i), conditions.get(i));
        }
        return sleepers;
    }

    @SuppressWarnings("ThreadPriorityCheck") // Yielding is the point.
    private boolean linger(Condition condition, long nanos) {
        long start = System.nanoTime();
        long awake = Math.min(nanos, crowded ? CROWDED_AWAKE_NANOS : AWAKE_NANOS);
        do {
            condition.advance(Effort.HELP);
            if (condition.isMet()) {
                return true;
            }
            Thread.yield();
        } while (System.nanoTime() - start < awake);
        return condition.isMet() || sleep(condition, start, nanos);
    }

    private boolean sleep(Condition condition, long start, long nanos) {
        Thread thread = Thread.currentThread();
        enter(thread, condition);
        try {
            // From here on, senders see that this rank sleeps, and deliver their own messages.
            condition.advance(Effort.ALL);
            while (!condition.isMet()) {
                long left = nanos - (System.nanoTime() - start);
                if (left <= 0 || thread.isInterrupted()) {
                    return false;
                }
                long limit = nanos == FOREVER ? FOREVER : left;
                if (thread instanceof ForkJoinWorkerThread) {
                    parkInPool(condition, limit);
                } else {
                    park(limit);
                }
            }
            return true;
        } finally {
            leave(thread);
        }
    }

    /** The deadlock watch tells the two kinds of wait apart by the thread's state. */
    private void park(long nanos) {
        if (nanos == FOREVER) {
            LockSupport.park(this);
        } else {
            LockSupport.parkNanos(this, nanos);
        }
    }

    /** Ranks share the common pool, so the task that would answer may need another worker. */
    private void parkInPool(Condition condition, long nanos) {
        try {
            ForkJoinPool.managedBlock(new ForkJoinPool.ManagedBlocker() {
                @Override
                public boolean block() {
                    // The pool may have used up a wake-up while it found that worker.
                    if (!condition.isMet()) {
                        park(nanos);
                    }
                    return true;
                }

                @Override
                public boolean isReleasable() {
                    return condition.isMet();
                }
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (RejectedExecutionException noSpareWorker) {
            park(nanos);
        }
    }

    private synchronized void enter(Thread thread, Condition condition) {
        threads.add(thread);
        conditions.add(condition);
        occupied = true;
    }

    private synchronized void leave(Thread thread) {
        int index = threads.indexOf(thread);
        threads.remove(index);
        conditions.remove(index);
        occupied = !threads.isEmpty();
    }

    private synchronized void wakeSleepers() {
        for (int i = 0; i < threads.size(); i++) {
            if (conditions.get(i).isMet()) {
                LockSupport.unpark(threads.get(i));
            }
        }
    }
}
