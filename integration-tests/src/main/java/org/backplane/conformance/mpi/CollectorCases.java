package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectCollected;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.conformance.Churn;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;

/** The collector runs, and moves arrays, while a thread waits for a peer. Jobs rerun these under each collector. */
final class CollectorCases extends Topic {
    private static final int MOST = 1 << 19;

    /** Enough data for arrays to be pinned, where that can be done. */
    private static final int ROUNDS = 72;

    private static final int COLLECTIONS = 10;

    /** Lets collections fall between the start of an operation and its end. */
    private static final long PENDING_NANOS = 1_000_000;

    CollectorCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void duringReceive() {
        whileWaiting("receive", data -> world.receive(data, 1, TAG), data -> world.send(data, 0, TAG));
    }

    @Case
    void duringSend() {
        whileWaiting(
                "send",
                data -> {
                    world.send(data, 1, TAG, data.count() == 1 ? SendMode.SYNCHRONOUS : SendMode.STANDARD);
                    world.receive(data, 1, TAG);
                },
                data -> {
                    world.receive(zeros((int) data.count()), 0, TAG);
                    world.send(data, 0, TAG);
                });
    }

    @Case
    void duringSendReceive() {
        whileWaiting(
                "sendReceive",
                data -> world.sendReceive(zeros((int) data.count()), 1, TAG, data, 1, TAG),
                data -> world.sendReceive(data, 0, TAG, 0, TAG));
    }

    @Case
    void duringAwait() {
        whileWaiting("await", data -> world.async().receive(data, 1, TAG).await(), data -> world.send(data, 0, TAG));
    }

    @Case
    void duringCollectives() {
        needRanks(2);
        try (Communicator pair = world.split(rank / 2)) {
            whileWaiting("broadcast", data -> pair.broadcast(data, 1), data -> pair.broadcast(data, 1));
            whileWaiting("allReduce", data -> pair.allReduce(data, Op.SUM), data -> pair.allReduce(data, Op.SUM));
        }
    }

    /** Each array is new, so that it is where a collection moves most, and has margins that must stay as they are. */
    @Case
    void transfersAreExactWhileArraysMove() {
        Random shared = new Random(11);
        try (Churn churn = new Churn();
                Allocation<Integer> stop = fixture.dealtAllocator.allocate(ElementType.INT, MOST)) {
            for (int round = 0; round < ROUNDS || world.allReduce(churn.collections() < COLLECTIONS, Op.OR); round++) {
                int count = 1 + shared.nextInt(MOST >> (shared.nextBoolean() ? 0 : shared.nextInt(12)));
                int[] sent = series(round + rank, count);
                int[] found = new int[count + 2];
                int origin = transfer(round, Span.of(sent), Span.of(found).slice(1, count), stop.span());
                expect(
                        Arrays.equals(found, 1, count + 1, series(round + origin, count), 0, count)
                                && found[0] == 0
                                && found[count + 1] == 0
                                && Arrays.equals(sent, series(round + rank, count)),
                        "all " + count + " elements, and no others, arrive in round " + round);
            }
        }
    }

    /** Returns the rank whose data the target should then have. */
    private int transfer(int round, Span<Integer> source, Span<Integer> target, Span<Integer> stop) {
        switch (round % 6) {
            case 0 -> world.sendReceive(source, next, TAG, target, previous, TAG);
            case 1 -> {
                Request receive = world.async().receive(target, previous, TAG);
                Request send = world.async().send(source, next, TAG);
                LockSupport.parkNanos(PENDING_NANOS);
                Request.awaitAll(receive, send);
            }
            case 2 -> {
                try (PersistentRequest receive = world.persistent().receive(target, previous, TAG)) {
                    receive.start();
                    LockSupport.parkNanos(PENDING_NANOS);
                    world.send(source, next, TAG);
                    receive.await();
                }
            }
            case 3 -> {
                source.copyTo(stop);
                stop.slice(0, target.count()).copyTo(target);
                return rank;
            }
            case 4 -> {
                world.allReduce(source, target, Op.MAX);
                return size - 1;
            }
            default -> {
                Request reduction = world.async().allReduce(source, target, Op.MIN);
                LockSupport.parkNanos(PENDING_NANOS);
                reduction.await();
                return 0;
            }
        }
        return previous;
    }

    private static int[] series(int first, int count) {
        int[] values = new int[count];
        Arrays.setAll(values, i -> first + i + 1);
        return values;
    }

    /** Rank 1 answers only after rank 0 has collected garbage, so a call that stalls the collector never returns. */
    private void whileWaiting(String method, Consumer<Span<Integer>> wait, Consumer<Span<Integer>> answer) {
        needRanks(2);
        for (int count : new int[] {1, 200_000}) {
            int[] message = IntStream.rangeClosed(1, count).toArray();
            if (rank == 0) {
                int[] found = new int[count];
                Background<?> waiter =
                        Background.run(() -> wait.accept(Span.of(found))).reach(method);
                for (int round = 0; round < 2; round++) {
                    expectCollected(
                            "garbage while a thread is in " + method, new WeakReference<>(new byte[2000][1000]));
                }
                signal(1);
                waiter.await();
                expect(Arrays.equals(found, message), "the array has the message after it has moved");
            } else if (rank == 1) {
                awaitSignal(0);
                answer.accept(Span.of(message));
            }
        }
    }
}
