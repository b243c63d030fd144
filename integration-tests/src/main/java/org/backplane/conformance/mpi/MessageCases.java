package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Shift;
import org.backplane.mpi.Status;

/** Point-to-point messages: modes, matching, order, statuses and probes. */
final class MessageCases extends Topic {
    MessageCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void standardSend() {
        sweepAll((communicator, trial) -> exchange(communicator, trial, SendMode.STANDARD));
    }

    @Case
    void bufferedSend() {
        sweepAll((communicator, trial) -> exchange(communicator, trial, SendMode.BUFFERED));
    }

    @Case
    void synchronousSend() {
        sweepAll((communicator, trial) -> exchange(communicator, trial, SendMode.SYNCHRONOUS));
    }

    @Case
    void readySend() {
        sweepAll((communicator, trial) -> exchange(communicator, trial, SendMode.READY));
    }

    /** Every rank sends to every peer, blocking or not, into receives that are longer than the message. */
    private void exchange(AnyCommunicator communicator, Trial trial, SendMode mode) {
        List<Request> receives = new ArrayList<>();
        for (int peer = 0; peer < trial.peers.size(); peer++) {
            long[] message = trial.model.data(trial.peers.process(peer), trial.count);
            receives.add(communicator.async().receive(trial.spans.output(withTail(trial, message)), peer, TAG));
        }
        if (mode == SendMode.READY) {
            communicator.barrier();
        }
        Span<?> data = trial.spans.input(trial.model.data(trial.me, trial.count));
        for (int peer = 0; peer < trial.peers.size(); peer++) {
            if (trial.spans.random.nextBoolean()) {
                communicator.send(data, peer, TAG, mode);
            } else {
                expectEqual(communicator.async().send(data, peer, TAG, mode).await(), Status.EMPTY);
            }
        }
        for (int peer = 0; peer < trial.peers.size(); peer++) {
            expectEqual(receives.get(peer).await(), received(peer, TAG, trial.count));
        }
    }

    @Case
    void probeAndReceive() {
        sweep((communicator, trial) -> {
            Shift ring = ring(communicator);
            int tag = trial.model.choose(1, 1000);
            Request send = communicator
                    .async()
                    .send(trial.spans.input(trial.model.data(trial.me, trial.count)), ring.destination(), tag);
            int source = trial.spans.random.nextBoolean() ? Mpi.ANY_SOURCE : ring.source();
            int wanted = trial.spans.random.nextBoolean() ? Mpi.ANY_TAG : tag;
            Status expected = received(ring.source(), tag, trial.count);
            if (trial.spans.random.nextBoolean()) {
                expectEqual(communicator.probe(trial.model.element().type(), source, wanted), expected);
                expectEqual(communicator.tryProbe(trial.model.element().type(), source, wanted), Optional.of(expected));
            }
            Span<?> data = trial.spans.output(
                    withTail(trial, trial.model.data(trial.peers.process(ring.source()), trial.count)));
            expectEqual(communicator.receive(data, source, wanted), expected);
            send.await();
        });
    }

    @Case
    void sendReceive() {
        sweep((communicator, trial) -> {
            Shift ring = ring(communicator);
            int from = trial.peers.process(ring.source());
            int count = trial.model.unevenCount(from);
            Status status = communicator.sendReceive(
                    trial.spans.input(trial.model.data(trial.me, trial.model.unevenCount(trial.me))),
                    ring.destination(),
                    trial.me,
                    trial.spans.output(withTail(trial, trial.model.data(from, count))),
                    ring.source(),
                    from);
            expectEqual(status, received(ring.source(), from, count));
        });
    }

    @Case
    void sendReceiveInPlace() {
        sweep((communicator, trial) -> {
            Shift ring = ring(communicator);
            int from = trial.peers.process(ring.source());
            Span<?> data =
                    trial.spans.inPlace(trial.model.data(trial.me, trial.count), trial.model.data(from, trial.count));
            expectEqual(
                    communicator.sendReceive(data, ring.destination(), trial.me, Mpi.ANY_SOURCE, Mpi.ANY_TAG),
                    received(ring.source(), from, trial.count));
        });
    }

    @Case
    void sendReceiveInPlaceKeepsTheTailAfterAShortMessage() {
        sweep((communicator, trial) -> {
            Shift ring = ring(communicator);
            long[] message = trial.model.data(trial.peers.process(ring.source()), trial.count);
            Request send = communicator
                    .async()
                    .send(trial.spans.input(trial.model.data(trial.me, trial.count)), ring.destination(), TAG);
            Span<?> data = trial.spans.output(withTail(trial, message));
            expectEqual(
                    communicator.sendReceive(data, Mpi.NO_RANK, TAG, ring.source(), TAG),
                    received(ring.source(), TAG, trial.count));
            send.await();
        });
    }

    @Case
    void noRankMovesNothing() {
        sweepAll((communicator, trial) -> {
            Span<?> out = trial.spans.input(trial.model.data(trial.me, trial.count));
            Span<?> in = trial.spans.output(Model.filled(trial.count, Model.UNTOUCHED));
            for (SendMode mode : SendMode.values()) {
                communicator.send(out, Mpi.NO_RANK, TAG, mode);
                expectEqual(
                        communicator.async().send(out, Mpi.NO_RANK, TAG, mode).test(), Optional.of(Status.EMPTY));
            }
            expectEqual(communicator.receive(in, Mpi.NO_RANK, TAG), Status.EMPTY);
            expectEqual(
                    communicator.async().receive(in, Mpi.NO_RANK, Mpi.ANY_TAG).test(), Optional.of(Status.EMPTY));
            expectEqual(communicator.sendReceive(out, Mpi.NO_RANK, TAG, in, Mpi.NO_RANK, TAG), Status.EMPTY);
            expectEqual(communicator.sendReceive(in, Mpi.NO_RANK, TAG, Mpi.NO_RANK, TAG), Status.EMPTY);
            expectEqual(communicator.probe(in.type(), Mpi.NO_RANK, TAG), Status.EMPTY);
            expectEqual(communicator.tryProbe(in.type(), Mpi.NO_RANK, TAG), Optional.of(Status.EMPTY));
        });
    }

    @Case
    void orderHoldsAcrossModesAndSizes() {
        SendMode[] modes = {SendMode.STANDARD, SendMode.BUFFERED, SendMode.SYNCHRONOUS};
        int[] counts = {1, 30_000, 2, 1500};
        RequestSet sends = mpi.requests();
        for (int i = 0; i < 24; i++) {
            int[] message = new int[counts[i % 4]];
            message[0] = i;
            sends.add(world.async().send(Span.of(message), next, i % 2, modes[i % 3]));
        }
        int[] found = new int[30_000];
        for (int i = 0; i < 24; i++) {
            Status status = i % 5 < 2
                    ? world.receive(Span.of(found), Mpi.ANY_SOURCE, Mpi.ANY_TAG)
                    : world.async()
                            .receive(Span.of(found), previous, Mpi.ANY_TAG)
                            .await();
            expectEqual(status, received(previous, i % 2, counts[i % 4]));
            expectEqual(found[0], i);
        }
        sends.awaitAll();
    }

    @Case
    void receivesMatchInTheOrderPosted() {
        int[] found = new int[2];
        Request first = world.async().receive(Span.of(found).slice(0, 1), Mpi.ANY_SOURCE, TAG);
        world.barrier();
        Request one = world.async().send(ints(1), next, TAG);
        Request two = world.async().send(ints(2), next, TAG);
        world.receive(Span.of(found).slice(1, 1), previous, TAG);
        Request.awaitAll(first, one, two);
        expectEqual(found, new int[] {1, 2});
    }

    @Case
    void tagsSelectUpToTheLargest() {
        expect(mpi.maxTag() >= 32_767, "the largest tag is at least 32767");
        Request low = world.async().send(ints(1), next, 0);
        Request high = world.async().send(ints(2), next, mpi.maxTag());
        int[] found = new int[1];
        expectEqual(world.receive(Span.of(found), previous, mpi.maxTag()), received(previous, mpi.maxTag(), 1));
        expectEqual(found[0], 2);
        expectEqual(world.receive(Span.of(found), previous, 0), received(previous, 0, 1));
        expectEqual(found[0], 1);
        Request.awaitAll(low, high);
    }

    @Case
    void anySourceNamesEachSender() {
        Request send = world.async().send(ints(rank), 0, TAG);
        if (rank == 0) {
            Set<Integer> senders = new HashSet<>();
            int[] found = new int[1];
            for (int i = 0; i < size; i++) {
                Status status = world.receive(Span.of(found), Mpi.ANY_SOURCE, TAG);
                expectEqual(status, received(found[0], TAG, 1));
                senders.add(found[0]);
            }
            expectEqual(senders.size(), size);
        }
        send.await();
    }

    @Case
    void tryProbeSeesOnlyWhatHasArrived() {
        expectEqual(world.tryProbe(ElementType.INT, Mpi.ANY_SOURCE, Mpi.ANY_TAG), Optional.empty());
        world.barrier();
        Request send = world.async().send(zeros(6), next, TAG);
        eventually(
                "the message",
                () -> world.tryProbe(ElementType.INT, previous, TAG).isPresent());
        expectEqual(world.tryProbe(ElementType.INT, previous, OTHER_TAG), Optional.empty());
        world.receive(zeros(6), previous, TAG);
        expectEqual(world.tryProbe(ElementType.INT, previous, TAG), Optional.empty());
        send.await();
    }

    @Case
    void bufferedSendsCompleteWithNoReceiver() {
        int[] data = new int[500_000];
        for (int i = 1; i <= 4; i++) {
            Arrays.fill(data, i);
            if (i % 2 == 0) {
                world.send(Span.of(data), next, TAG, SendMode.BUFFERED);
            } else {
                world.async().send(Span.of(data), next, TAG, SendMode.BUFFERED).await();
            }
        }
        world.barrier();
        for (int i = 1; i <= 4; i++) {
            int number = i;
            world.receive(Span.of(data), previous, TAG);
            expect(Arrays.stream(data).allMatch(value -> value == number), "message " + i + " is as it was when sent");
        }
    }

    @Case
    void synchronousSendWaitsForItsReceive() {
        Request started = world.async().send(ints(1), next, TAG, SendMode.SYNCHRONOUS);
        Background<?> blocked = Background.run(() -> world.send(ints(2), next, OTHER_TAG, SendMode.SYNCHRONOUS));
        world.probe(ElementType.INT, previous, TAG);
        world.probe(ElementType.INT, previous, OTHER_TAG);
        world.barrier();
        expectEqual(started.await(Duration.ofMillis(10)), Optional.empty());
        expect(!blocked.isDone(), "the blocking send waits");
        world.barrier();
        world.receive(zeros(1), previous, TAG);
        world.receive(zeros(1), previous, OTHER_TAG);
        started.await();
        blocked.await();
    }

    @Case
    void floatingPointBitsArriveUnchanged() {
        long[] bits = {0x7FF8_0000_DEAD_BEEFL, Long.MIN_VALUE, 1, Double.doubleToLongBits(Math.PI)};
        double[] found = new double[bits.length];
        double[] values =
                Arrays.stream(bits).mapToDouble(Double::longBitsToDouble).toArray();
        world.sendReceive(Span.of(values), next, TAG, Span.of(found), previous, TAG);
        expectEqual(Arrays.stream(found).mapToLong(Double::doubleToRawLongBits).toArray(), bits);
    }

    private static Shift ring(Communicator communicator) {
        int ranks = communicator.size();
        return new Shift((communicator.rank() + ranks - 1) % ranks, (communicator.rank() + 1) % ranks);
    }

    /** Often adds room beyond the message, at times so much that the span is in another class of sizes. */
    private static long[] withTail(Trial trial, long[] message) {
        int[] tails = {0, 1, 9, 6000};
        return Model.join(message, Model.filled(tails[trial.spans.random.nextInt(tails.length)], Model.UNTOUCHED));
    }
}
