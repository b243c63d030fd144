package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.stream.Stream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendBuffer;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/** Matched probes, and the buffer of buffered sends. */
final class MatchCases extends Topic {
    private static final int LARGE = 100_000;

    MatchCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyKindOfSpan() {
        Dealer dealer = dealer();
        for (int i = 0; i < 26; i++) {
            boolean blocking = i % 2 == 0;
            dealer.deal(world).run(trial -> {
                Request send = world.async().send(trial.spans.input(trial.model.data(rank, trial.count)), next, TAG);
                Span<Object> in = trial.spans.output(trial.roomy(trial.model.data(previous, trial.count)));
                Message message = world.match(in.type(), previous, Mpi.ANY_TAG);
                expectEqual(message.status(), received(previous, TAG, trial.count));
                expectEqual(
                        blocking
                                ? message.receive(in)
                                : message.startReceive(in).await(),
                        message.status());
                send.await();
            });
        }
    }

    @Case
    void noOtherReceiveTakesIt() {
        expect(world.tryMatch(ElementType.INT, previous, TAG).isEmpty(), "nothing has been sent");
        world.barrier();
        world.send(ints(1), next, TAG, SendMode.BUFFERED);
        world.send(ints(2, 2), next, TAG, SendMode.BUFFERED);
        int[] in = new int[2];
        try (Message first = world.match(ElementType.INT, Mpi.ANY_SOURCE, TAG)) {
            expectEqual(world.receive(Span.of(in), previous, TAG).count(), 2L);
            first.receive(Span.of(in));
            refused(ErrorClass.REQUEST, "receive", () -> first.receive(Span.of(in)), "has been received");
        }
        expectEqual(in, new int[] {1, 2});
    }

    @Case
    void staysAfterARefusal() {
        world.send(Span.of(new byte[] {1, 2, 3}), next, TAG, SendMode.BUFFERED);
        Message message = world.match(ElementType.INT, previous, TAG);
        refused(ErrorClass.TYPE, "status", message::status, "3 bytes");
        refused(ErrorClass.COUNT, "receive", () -> message.receive(Span.of(new byte[2])), "3 elements");
        byte[] in = new byte[3];
        message.receive(Span.of(in));
        expectEqual(in, new byte[] {1, 2, 3});
    }

    @Case
    void discardingLetsTheSenderGoOn() {
        Communicator own = world.duplicate();
        Request first = own.async().send(zeros(LARGE), next, TAG, SendMode.SYNCHRONOUS);
        Request second = own.async().send(zeros(LARGE), next, OTHER_TAG, SendMode.SYNCHRONOUS);
        own.match(ElementType.INT, previous, TAG).close();
        Message left = own.match(ElementType.INT, previous, OTHER_TAG);
        own.close();
        Request.awaitAll(first, second);
        refused(ErrorClass.COMMUNICATOR, "receive", () -> left.receive(zeros(LARGE)), "closed");
    }

    @Case
    void fromNobody() {
        Message message = world.match(ElementType.INT, Mpi.NO_RANK, TAG);
        expectEqual(message.status(), Status.EMPTY);
        expectEqual(message.receive(zeros(0)), Status.EMPTY);
    }

    @Case
    void threadsShareOneStream() {
        int each = 20;
        List<Background<Long>> readers = Stream.generate(() -> Background.call(() -> {
                    long total = 0;
                    for (int i = 0; i < each; i++) {
                        Message message = world.match(ElementType.INT, previous, TAG);
                        total += message.receive(zeros((int) message.status().count()))
                                .count();
                    }
                    return total;
                }))
                .limit(2)
                .toList();
        for (int count = 1; count <= 2 * each; count++) {
            world.send(zeros(count), next, TAG, SendMode.BUFFERED);
        }
        expectEqual(readers.stream().mapToLong(Background::await).sum(), each * (2L * each + 1));
    }

    @Case
    void likeBufferedSendsKeepTheirOwnDataAndTags() {
        for (int count : new int[] {1, LARGE}) {
            Span<Integer> data = zeros(count);
            for (int round = 0; round < 3; round++) {
                for (int tag = 0; tag < 3; tag++) {
                    data.set(count - 1, 10 * round + tag);
                    world.send(data, next, round + tag, SendMode.BUFFERED);
                }
                for (int tag = 2; tag >= 0; tag--) {
                    world.receive(data, previous, round + tag);
                    expectEqual(data.get(count - 1), 10 * round + tag);
                }
            }
        }
    }

    @Case
    void sendBuffer() {
        SendBuffer buffer = mpi.sendBuffer();
        long usual = buffer.capacity();
        buffer.flush();
        buffer.setCapacity(6L * LARGE);
        try {
            world.send(zeros(LARGE), next, TAG, SendMode.BUFFERED);
            refused(
                    ErrorClass.RESOURCE,
                    "send",
                    () -> world.send(zeros(2 * LARGE), next, TAG, SendMode.BUFFERED),
                    6 * LARGE,
                    "capacity");
            Request receive = world.async().receive(zeros(LARGE), previous, TAG);
            buffer.flush();
            world.send(zeros(LARGE), next, TAG, SendMode.BUFFERED);
            receive.await();
            world.receive(zeros(LARGE), previous, TAG);
            refused(ErrorClass.ARGUMENT, "setCapacity", () -> buffer.setCapacity(-1), -1);
        } finally {
            buffer.setCapacity(usual);
        }
    }
}
