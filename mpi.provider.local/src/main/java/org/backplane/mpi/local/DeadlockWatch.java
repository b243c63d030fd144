package org.backplane.mpi.local;

import java.lang.management.ThreadInfo;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import org.backplane.mpi.spi.Ending;

/**
 * Waits for a job to end, and ends it if it never can. That is so when a rank waits for a peer, and no thread of the
 * JVM is running or will wake by itself: a message can come from any thread, so the ranks' own are not enough to go by.
 */
record DeadlockWatch(
        List<Rank> ranks, Map<Integer, Thread> threads, Set<Integer> finished, Predicate<ThreadInfo> bystander) {
    private static final long INTERVAL_MILLIS = 100;

    /** A thread that has been woken looks asleep until it gets a core, so nothing may change for so many looks. */
    private static final int LOOKS = 10;

    Ending await(CompletableFuture<Ending> ending) throws InterruptedException {
        Optional<Standstill> last = Optional.empty();
        int unchanged = 0;
        while (true) {
            try {
                return ending.get(INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException impossible) {
                throw new IllegalStateException(impossible);
            } catch (TimeoutException stillRunning) {
                Optional<Standstill> now = mayBeStuck() ? Standstill.find(bystander) : Optional.empty();
                unchanged = now.isPresent() && now.equals(last) ? unchanged + 1 : 0;
                last = now;
                if (unchanged == LOOKS) {
                    ending.complete(new Ending.Deadlocked(DeadlockReport.of(ranks, threads, finished)));
                }
            }
        }
    }

    /** What can be told without pausing the JVM to look at all its threads. */
    private boolean mayBeStuck() {
        if (threads.values().stream().map(Thread::getState).anyMatch(Standstill::isActive)) {
            return false;
        }
        List<Condition> awaited = ranks.stream()
                .flatMap(rank -> rank.room().sleepers().values().stream())
                .toList();
        return !awaited.isEmpty() && awaited.stream().noneMatch(Condition::isMet);
    }
}
