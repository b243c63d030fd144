package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.Optional;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/** Persistent messages, and the life of a persistent request. The collective ones are a {@link Form}. */
final class PersistentCases extends Topic {
    PersistentCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyRunMovesNewData() {
        Dealer dealer = dealer();
        Deck<SendMode> modes = dealer.shared(List.of(SendMode.values()));
        for (int i = 0; i < 24; i++) {
            SendMode mode = modes.draw();
            dealer.deal(world).run(trial -> {
                int count = trial.count;
                Span<Object> out =
                        trial.spans.inPlace(trial.model.data(rank, 0, count), trial.model.data(rank, 2, count));
                Span<Object> in = trial.spans.output(trial.roomy(trial.model.data(previous, 2, count)));
                try (PersistentRequest receive = world.persistent().receive(in, previous, Mpi.ANY_TAG);
                        PersistentRequest send = world.persistent().send(out, next, TAG, mode)) {
                    for (int run = 0; run < 3; run++) {
                        trial.model.element().write(trial.model.data(rank, run, count), out);
                        receive.start();
                        world.barrier();
                        send.start();
                        Request.awaitAll(send, receive);
                        expectEqual(receive.await(), received(previous, TAG, count));
                        expectEqual(
                                trial.model.element().read(in.slice(0, count)), trial.model.data(previous, run, count));
                    }
                }
            });
        }
    }

    @Case
    void idleRequestCountsAsCompleted() {
        try (PersistentRequest receive = world.persistent().receive(zeros(1), previous, TAG);
                PersistentRequest nobody = world.persistent().receive(zeros(1), Mpi.NO_RANK, TAG)) {
            expectEqual(receive.test(), Optional.of(Status.EMPTY));
            nobody.start();
            expectEqual(nobody.await(), Status.EMPTY);
        }
    }

    @Case
    void runsAgainAfterCancellationAndFailure() {
        int[] value = new int[1];
        try (PersistentRequest receive = world.persistent().receive(Span.of(value), previous, TAG)) {
            receive.start();
            refused(ErrorClass.REQUEST, "start", receive::start, "under way");
            receive.cancel();
            expectEqual(receive.await(), Status.CANCELLED);
            world.barrier();
            receive.start();
            world.send(ints(1, 2), next, TAG);
            refused(ErrorClass.TRUNCATED, "receive", receive::await);
            receive.start();
            world.send(ints(rank + 1), next, TAG);
            expectEqual(receive.await(), received(previous, TAG, 1));
            expectEqual(value[0], previous + 1);
        }
    }

    @Case
    void reportedRequestIsNotWaitedForAgain() {
        try (PersistentRequest first = world.persistent().receive(zeros(1), rank, TAG);
                PersistentRequest second = world.persistent().receive(zeros(1), rank, OTHER_TAG)) {
            PersistentRequest.startAll(first, second);
            RequestSet both = mpi.requests(first, second);
            world.send(ints(1), rank, OTHER_TAG);
            expect(both.awaitAny().request().equals(second), "the set reports the user's own object");
            second.start();
            world.send(ints(1), rank, TAG);
            both.awaitAll();
            expect(second.test().isEmpty(), "the second run is pending");
        }
        expectWorking(world);
    }

    @Case
    void closing() {
        Communicator own = world.duplicate();
        int[] value = {rank + 1};
        PersistentRequest sum = own.persistent().allReduce(Span.of(value), Op.MAX);
        PersistentRequest left = own.persistent().barrier();
        sum.start();
        sum.close();
        sum.close();
        sum.await();
        expectEqual(value[0], size);
        refused(ErrorClass.REQUEST, "start", sum::start, "closed");
        left.start();
        own.close();
        left.await();
        refused(ErrorClass.COMMUNICATOR, "start", left::start, "closed");
        left.close();
    }

    @Case
    void memoryStaysUntilTheRequestIsClosed() {
        Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 1 << 20);
        allocation.span().set(77, rank + 1);
        int[] in = new int[1 << 20];
        try (PersistentRequest send = world.persistent().send(allocation.span(), next, TAG)) {
            allocation.close();
            send.start();
            world.receive(Span.of(in), previous, TAG);
            send.await();
        }
        expectEqual(in[77], previous + 1);
        refused(ErrorClass.BUFFER, "send", () -> world.persistent().send(allocation.span(), next, TAG), "closed");
    }

    @Case
    void badArguments() {
        refused(ErrorClass.RANK, "send", () -> world.persistent().send(zeros(1), size, TAG), size);
        refused(ErrorClass.TAG, "receive", () -> world.persistent().receive(zeros(1), 0, -1), -1);
        refused(ErrorClass.ROOT, "broadcast", () -> world.persistent().broadcast(zeros(1), size), size);
        refused(ErrorClass.OP, "scan", () -> world.async().scan(zeros(1), Op.MAX_LOCATION), "int");
    }
}
