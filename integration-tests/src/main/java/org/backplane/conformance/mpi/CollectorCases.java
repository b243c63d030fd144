package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectCollected;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;
import org.backplane.mpi.SendMode;

/** The collector runs, and moves arrays, while a thread waits for a peer. Jobs rerun these under each collector. */
final class CollectorCases extends Topic {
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
