package org.backplane.mpi.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.backplane.mpi.local.Jobs.ints;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;
import org.backplane.mpi.core.Standalone;
import org.backplane.mpi.spi.Ending;
import org.backplane.mpi.spi.ThreadJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the conformance suite leaves to each provider: buffering, crowding, and stopping. */
@Timeout(60)
class MessageTest {
    @Test
    void ranksThatWaitInOneSmallPoolAllGetAWorker() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        try {
            Jobs.succeed(4, world -> {
                int ranks = CompletableFuture.supplyAsync(() -> world.allReduce(1, Op.SUM), pool)
                        .join();
                assertThat(ranks).isEqualTo(4);
            });
        } finally {
            pool.shutdown();
        }
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_22, disabledReason = "arenas need Java 22")
    void aBufferThatPeersCannotCopyIsRefusedAndTheMessageKept() throws Exception {
        Class<?> type = Class.forName("java.lang.foreign.Arena");
        Method asBuffer = Class.forName("java.lang.foreign.MemorySegment").getMethod("asByteBuffer");
        Jobs.succeed(1, world -> {
            world.send(Span.of(new byte[] {7}), 0, 0);
            for (String factory : List.of("ofConfined", "ofShared")) {
                AutoCloseable arena = (AutoCloseable) type.getMethod(factory).invoke(null);
                Span<Byte> span = Span.of((ByteBuffer)
                        asBuffer.invoke(type.getMethod("allocate", long.class).invoke(arena, 8L)));
                if (factory.equals("ofShared")) {
                    arena.close();
                }
                assertThatThrownBy(() -> world.receive(span, 0, 0))
                        .isInstanceOf(MpiException.class)
                        .hasMessageContaining(factory.equals("ofShared") ? "is closed" : "Arena.ofShared()");
            }
            byte[] kept = new byte[1];
            world.receive(Span.of(kept), 0, 0);
            assertThat(kept).containsExactly(7);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 8, 2000, Backlog.LARGEST_COPY})
    void ranksThatAllSendFirstDoNotDeadlock(int bytes) throws Exception {
        Jobs.succeed(2, world -> {
            byte[] data = new byte[bytes];
            for (int i = 0; i < 300; i++) {
                Arrays.fill(data, (byte) i);
                world.send(Span.of(data), 1 - world.rank(), 0);
            }
            byte[] expected = new byte[bytes];
            for (int i = 0; i < 300; i++) {
                world.receive(Span.of(data), 1 - world.rank(), 0);
                Arrays.fill(expected, (byte) i);
                assertThat(Arrays.mismatch(data, expected)).isEqualTo(-1);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2000})
    void aFloodIsHeldBackLosesNothingAndSparesOtherSenders(int count) throws Exception {
        Jobs.succeed(3, world -> {
            int[] data = new int[count];
            if (world.rank() == 1) {
                int sent = 0;
                Request last;
                do {
                    data[0] = sent++;
                    last = world.async().send(Span.of(data), 0, 0);
                    assertThat(sent * (4L * count + 100))
                            .as("the memory that is held")
                            .isLessThan(40 << 20);
                } while (last.await(Duration.ofMillis(20)).isPresent());
                world.send(ints(sent), 2, 0);
                last.await();
            } else if (world.rank() == 2) {
                world.receive(Span.of(data), 1, 0);
                // Rank 0 asks for these in the other order, so the first must be buffered.
                world.send(Span.of(data), 0, 1);
                world.send(Span.of(data), 0, 2);
            } else {
                world.receive(Span.of(data), 2, 2);
                world.receive(Span.of(data), 2, 1);
                int sent = data[0];
                assertThat(sent).isGreaterThan(3000);
                for (int i = 0; i < sent; i++) {
                    world.receive(Span.of(data), 1, 0);
                    assertThat(data[0] == i).isTrue();
                }
            }
        });
    }

    @Test
    void manyRanksKeepEachSendersOrder() throws Exception {
        int rounds = 50;
        Jobs.succeed(64, world -> {
            Random random = new Random(world.rank());
            int[] next = new int[world.size()];
            int[] found = new int[20_000];
            for (int round = 0; round < rounds; round++) {
                int[] message = new int[new int[] {1, 1, 500, 20_000}[random.nextInt(4)]];
                message[message.length - 1] = round;
                Request first = world.async().send(Span.of(message), (world.rank() + 1) % 64, 0);
                Request second = world.async().send(Span.of(message), (world.rank() + 7) % 64, 0);
                for (int i = 0; i < 2; i++) {
                    Status status = world.receive(Span.of(found), Mpi.ANY_SOURCE, 0);
                    assertThat(found[(int) status.count() - 1]).isEqualTo(next[status.source()]++);
                }
                Request.awaitAll(first, second);
                if (round % 10 == 0) {
                    assertThat(world.allReduce(world.rank(), Op.SUM)).isEqualTo(63 * 32);
                }
            }
        });
    }

    @Test
    void aWaitingRankSleepsAndAllocatesNothing() throws Exception {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        Thread[] ranks = new Thread[2];
        Jobs.succeed(2, world -> {
            ranks[world.rank()] = Thread.currentThread();
            world.barrier();
            Span<Integer> data = Span.of(new int[5000]);
            long least = Long.MAX_VALUE;
            for (int round = 0; round < 20; round++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                if (world.rank() == 0) {
                    world.receive(data, 1, 0);
                    world.send(data, 1, 0);
                } else {
                    while (ranks[0].getState() != Thread.State.WAITING) {
                        Thread.onSpinWait();
                    }
                    world.sendReceive(data, 0, 0, 0, 0);
                }
                least = Math.min(least, threads.getCurrentThreadAllocatedBytes() - before);
            }
            assertThat(least).isZero();
        });
    }

    @Test
    void messagesOutliveAStopOfTheirSendersAndReceiversMpi() throws Exception {
        ThreadJob job = new EmbeddedJob(2);
        int[] large = IntStream.range(0, 100_000).toArray();
        int[] withdrawn = new int[large.length];
        try (Standalone receiver = new Standalone("local", job.provider(1))) {
            receiver.mpi().world().async().receive(Span.of(withdrawn), 0, 0);
        }
        try (Standalone sender = new Standalone("local", job.provider(0))) {
            sender.mpi().world().send(Span.of(large), 1, 0, SendMode.BUFFERED);
            sender.mpi().world().send(ints(7), 1, 0);
        }
        try (Standalone receiver = new Standalone("local", job.provider(1))) {
            int[] found = new int[large.length];
            receiver.mpi().world().receive(Span.of(found), 0, 0);
            assertThat(found).isEqualTo(large);
            assertThat(receiver.mpi().world().receive(Span.of(found), 0, 0).count())
                    .isOne();
            assertThat(withdrawn).containsOnly(0);
        }
    }

    @Test
    void aFailureReleasesRanksInTheMidstOfTheirCalls() throws Exception {
        for (int round = 0; round < 20; round++) {
            int calls = round;
            Ending ending = Jobs.run(4, world -> {
                Communicator part = world.split(world.rank() == 0 ? 0 : 1);
                Span<Double> data = Span.of(new double[20_000]);
                for (int call = 0; world.rank() != 0 || call < 20 * calls; call++) {
                    part.allReduce(data, Op.SUM);
                    part.sendReceive(data, (part.rank() + 1) % part.size(), 0, Mpi.ANY_SOURCE, 0);
                }
                world.abort(3);
            });
            assertThat(ending).isEqualTo(new Ending.Aborted(0, 3));
            assertThat(Thread.getAllStackTraces().keySet())
                    .noneMatch(thread -> thread.getName().startsWith("rank-"));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100, 5000})
    void aReductionIsALoopOverTheRanksInOrder(int count) throws Exception {
        IntFunction<float[]> values = rank -> {
            Random random = new Random(rank);
            float[] own = new float[count];
            for (int i = 0; i < count; i++) {
                own[i] = Math.scalb(random.nextFloat() - 0.5f, random.nextInt(20));
            }
            return own;
        };
        float[] expected = values.apply(0);
        for (int rank = 1; rank < 7; rank++) {
            float[] own = values.apply(rank);
            for (int i = 0; i < count; i++) {
                expected[i] += own[i];
            }
        }
        Jobs.succeed(7, world -> {
            float[] data = values.apply(world.rank());
            world.allReduce(Span.of(data), Op.SUM);
            assertThat(data).isEqualTo(expected);
        });
    }
}
