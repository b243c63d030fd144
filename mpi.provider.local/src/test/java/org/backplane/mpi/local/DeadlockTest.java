package org.backplane.mpi.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.mpi.local.Jobs.ints;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.spi.Ending;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class DeadlockTest {
    /** Half as long again as a deadlock takes to be reported. */
    private static final long SLOW_MILLIS = 1700;

    @Test
    void theReportSaysWhoWaitsForWhomAndWhere() throws Exception {
        // An idle pool, whose thread waits for a time, must not hide the deadlock.
        ExecutorService idle = Executors.newCachedThreadPool();
        idle.submit(() -> {}).get();
        Ending ending = Jobs.run(9, world -> {
            switch (world.rank()) {
                case 0 -> world.receive(ints(0), 1, 5);
                case 1 -> {
                    world.send(ints(1), 0, 6);
                    world.send(Span.of(new byte[100_000]), 2, 7);
                }
                case 2 ->
                    world.mpi()
                            .requests(
                                    world.async().receive(ints(0), 3, 1),
                                    world.async().send(ints(0), 3, 2, SendMode.SYNCHRONOUS))
                            .awaitAny();
                case 3 -> {}
                case 4 -> new CountDownLatch(1).await();
                case 5 -> world.probe(ElementType.INT, Mpi.ANY_SOURCE, Mpi.ANY_TAG);
                default -> world.barrier();
            }
        });
        idle.shutdown();

        assertThat(ending)
                .isInstanceOfSatisfying(
                        Ending.Deadlocked.class,
                        deadlock -> assertThat(deadlock.report())
                                .contains(
                                        "rank 0: waiting for a message from rank 1 with tag 5 on MPI_COMM_WORLD"
                                                + " (unreceived: from rank 1 with tag 6)",
                                        "rank 1: waiting for rank 2 to receive 100000 bytes with tag 7",
                                        "rank 2: waiting for a message from rank 3 with tag 1",
                                        ", or for rank 3 to receive 4 bytes with tag 2 on MPI_COMM_WORLD"
                                                + " (the send is synchronous)",
                                        "rank 3: finished",
                                        "rank 4: waiting outside MPI\n      at org.backplane.mpi.local.DeadlockTest",
                                        "rank 5: waiting for a message from any rank with any tag",
                                        "ranks 6-8: waiting for ranks 0-5 to call barrier on MPI_COMM_WORLD"
                                                + "\n      at org.backplane.mpi.local.DeadlockTest"));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("rank-"));
    }

    @Test
    void aTimedWaitIsNoDeadlock() throws Exception {
        Jobs.succeed(2, world -> {
            if (world.rank() == 0) {
                Request never = world.async().receive(ints(0), 1, 0);
                assertThat(never.await(Duration.ofMillis(SLOW_MILLIS))).isEmpty();
            }
            world.barrier();
        });
    }

    @Test
    void aTaskScheduledOnAnOlderThreadIsNoDeadlock() throws Exception {
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        timer.submit(() -> {}).get();
        releasedBy(task -> timer.schedule(task, SLOW_MILLIS, TimeUnit.MILLISECONDS));
        timer.shutdown();
    }

    /** At most moments both threads look asleep, because one has been woken and has not yet run. */
    @Test
    void threadsThatWakeEachOtherAreNoDeadlock() throws Exception {
        releasedBy(task -> {
            long end = System.nanoTime() + SLOW_MILLIS * 1_000_000;
            Semaphore[] turns = {new Semaphore(1), new Semaphore(0)};
            IntStream.range(0, 2)
                    .forEach(side -> new Thread(() -> {
                                do {
                                    turns[side].acquireUninterruptibly();
                                    turns[1 - side].release();
                                } while (System.nanoTime() < end);
                                turns[1 - side].release();
                                if (side == 0) {
                                    task.run();
                                }
                            })
                            .start());
        });
    }

    @ParameterizedTest(name = "sleeping: {0}")
    @ValueSource(booleans = {true, false})
    void aVirtualThreadIsNoDeadlock(boolean sleeps) throws Exception {
        Executor virtual = virtualThreads();
        releasedBy(task -> virtual.execute(() -> {
            long end = System.nanoTime() + SLOW_MILLIS * 1_000_000;
            while (System.nanoTime() < end) {
                LockSupport.parkNanos(sleeps ? end - System.nanoTime() : 0);
            }
            task.run();
        }));
    }

    @Test
    void aVirtualThreadThatIsStuckIsReported() throws Exception {
        Executor virtual = virtualThreads();
        Ending ending = Jobs.run(
                1,
                world -> CompletableFuture.runAsync(() -> world.receive(ints(0), 0, 3), virtual)
                        .join());

        assertThat(ending)
                .isInstanceOfSatisfying(
                        Ending.Deadlocked.class,
                        deadlock -> assertThat(deadlock.report())
                                .contains("rank 0: another thread waiting for a message from rank 0 with tag 3"));
    }

    /** Both ranks block, and only the task that {@code later} is given can release them. */
    private static void releasedBy(Executor later) throws InterruptedException {
        Jobs.succeed(2, world -> {
            if (world.rank() == 0) {
                later.execute(() -> world.send(ints(1), 1, 0));
            } else {
                world.receive(ints(0), 0, 0);
            }
            world.barrier();
        });
    }

    private static Executor virtualThreads() throws ReflectiveOperationException {
        assumeTrue(Runtime.version().feature() >= 21, "virtual threads need Java 21");
        return (Executor)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }
}
