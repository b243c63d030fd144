package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/** Waiting, testing and cancelling, for one request and for sets. */
final class RequestCases extends Topic {
    private static final Duration MOMENT = Duration.ofMillis(5);
    private static final Duration FOREVER = Duration.ofSeconds(Long.MAX_VALUE);

    RequestCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void timedWaitGivesUpAndTheOperationGoesOn() {
        int[] found = new int[1];
        Request request = world.async().receive(Span.of(found), previous, TAG);
        expectEqual(request.test(), Optional.empty());
        expectEqual(request.await(Duration.ZERO), Optional.empty());
        expectEqual(request.await(Duration.ofSeconds(Long.MIN_VALUE)), Optional.empty());
        long start = System.nanoTime();
        expectEqual(request.await(MOMENT), Optional.empty());
        expect(System.nanoTime() - start >= MOMENT.toNanos(), "the wait lasts its time");
        world.barrier();
        world.send(ints(rank + 1), next, TAG);
        expectEqual(request.await(FOREVER), Optional.of(received(previous, TAG, 1)));
        expectEqual(found[0], previous + 1);
    }

    @Case
    void completedRequestKeepsItsStatusAndLeavesItsSpanAlone() {
        int[] found = new int[1];
        Request request = world.async().receive(Span.of(found), previous, TAG);
        world.send(ints(7), next, TAG);
        eventually("the message", () -> request.test().isPresent());
        expectEqual(found[0], 7);
        found[0] = 8;
        request.cancel();
        Status status = received(previous, TAG, 1);
        expectEqual(request.await(), status);
        expectEqual(request.test(), Optional.of(status));
        expectEqual(mpi.requests(request).awaitAny().status(), status);
        expectEqual(found[0], 8);
        expectEqual(request.mpi(), mpi);
    }

    @Case
    void cancelledReceiveMovesNothingAndTakesNoMessage() {
        sweepAll((communicator, trial) -> {
            Request request = communicator
                    .async()
                    .receive(
                            trial.spans.output(Model.filled(trial.count, Model.UNTOUCHED)),
                            Mpi.ANY_SOURCE,
                            Mpi.ANY_TAG);
            request.cancel();
            request.cancel();
            expectEqual(request.await(), Status.CANCELLED);
            expectEqual(request.test(), Optional.of(Status.CANCELLED));
        });
        world.barrier();
        expectWorking(world);
    }

    @Case
    void cancelComesTooLateForAMatchedReceive() {
        int[] found = new int[1];
        Request request = world.async().receive(Span.of(found), previous, TAG);
        world.send(ints(7), next, TAG, SendMode.SYNCHRONOUS);
        world.barrier();
        request.cancel();
        expectEqual(request.await(), received(previous, TAG, 1));
        expectEqual(found[0], 7);
    }

    @Case
    void cancelledSendGoesOn() {
        Request send = world.async().send(ints(7), next, TAG, SendMode.SYNCHRONOUS);
        send.cancel();
        world.barrier();
        expectEqual(world.receive(zeros(1), previous, TAG), received(previous, TAG, 1));
        expectEqual(send.await(), Status.EMPTY);
    }

    @Case
    void anyReportsEachRequestOnce() {
        int[] found = new int[3];
        RequestSet set = receives(found);
        expectEqual(set.testAny(), Optional.empty());
        expectEqual(set.awaitAny(MOMENT), Optional.empty());
        deliver(2);
        RequestSet.Completion completion = set.awaitAny();
        expectEqual(completion.index(), 2);
        expectEqual(completion.status(), received(previous, 2, 1));
        expectEqual(completion.request().test(), Optional.of(completion.status()));
        expectEqual(set.size(), 2);
        deliver(0);
        expectEqual(set.awaitAny(FOREVER).orElseThrow().index(), 0);
        deliver(1);
        eventually("the last request", () -> set.testAny().isPresent());
        expectEqual(found, new int[] {10, 11, 12});
        expect(set.isEmpty(), "the set is empty");
    }

    @Case
    void someReportsAllThatHaveCompletedByRisingIndex() {
        int[] found = new int[5];
        RequestSet set = receives(found);
        expectEqual(set.testSome(), List.of());
        expectEqual(set.awaitSome(MOMENT), List.of());
        deliver(3, 1);
        expectEqual(indexes(set.awaitSome()), List.of(1, 3));
        deliver(4, 0);
        expectEqual(indexes(set.testSome()), List.of(0, 4));
        deliver(2);
        expectEqual(indexes(set.awaitSome(FOREVER)), List.of(2));
        expectEqual(found, new int[] {10, 11, 12, 13, 14});
    }

    @Case
    void allLeavesTheSetUnchangedUntilAllHaveCompleted() {
        int[] found = new int[2];
        RequestSet set = receives(found);
        deliver(1);
        expect(!set.testAll() && !set.awaitAll(MOMENT), "one request is pending");
        expectEqual(set.size(), 2);
        deliver(0);
        expect(set.awaitAll(FOREVER) && set.isEmpty(), "all have completed");
        expectEqual(found, new int[] {10, 11});
    }

    @Case
    void emptySetNeverWaits() {
        RequestSet set = mpi.requests();
        set.awaitAll();
        Request.awaitAll();
        expect(set.testAll(), "nothing is pending");
        expectEqual(set.awaitAny(FOREVER), Optional.empty());
        expectEqual(set.awaitSome(), List.of());
        refused(ErrorClass.REQUEST, "awaitAny", set::awaitAny, "empty");
    }

    @Case
    void indexesStartAgainWhenTheSetHasEmptied() {
        RequestSet set = receives(new int[2]);
        deliver(0);
        expectEqual(set.awaitAny().index(), 0);
        expectEqual(set.add(world.async().send(ints(), Mpi.NO_RANK, TAG)), 2);
        deliver(1);
        set.awaitAll();
        expectEqual(set.add(world.async().send(ints(), Mpi.NO_RANK, TAG)), 0);
        expectEqual(set.awaitAny().index(), 0);
    }

    @Case
    void oneSetHoldsManyRequestsOfSeveralCommunicators() {
        int[] found = new int[600];
        RequestSet set = mpi.requests();
        for (int i = 0; i < found.length; i++) {
            Communicator communicator = i % 2 == 0 ? world : mpi.self();
            set.add(communicator.async().receive(Span.of(found).slice(i, 1), i % 2 == 0 ? previous : 0, i));
            set.add(communicator.async().send(ints(i + 1), i % 2 == 0 ? next : 0, i));
        }
        expectEqual(set.size(), 2 * found.length);
        set.awaitAll();
        expectEqual(found, IntStream.rangeClosed(1, found.length).toArray());
    }

    @Case
    void oneRequestMayBeWaitedOnTwiceInASet() {
        Request request = world.async().receive(zeros(1), previous, TAG);
        world.send(ints(1), next, TAG);
        Request.awaitAll(request, request);
        expectEqual(request.test(), Optional.of(received(previous, TAG, 1)));
    }

    @Case
    void droppedRequestsCompleteDuringLaterCalls() {
        for (int count : new int[] {1, 50_000}) {
            int[] found = new int[count];
            int[] message = IntStream.rangeClosed(1, count).toArray();
            world.async().receive(Span.of(found), previous, TAG);
            world.async().send(Span.of(message), next, TAG);
            // Each rank goes on calling until all have their data, since a sender's calls may be what moves it.
            eventually("the dropped receive", () -> {
                for (int i = 0; i < 100; i++) {
                    Request.awaitAll(
                            world.async().receive(ints(), rank, OTHER_TAG),
                            world.async().send(ints(), rank, OTHER_TAG));
                }
                return world.allReduce(Arrays.equals(found, message), Op.AND);
            });
        }
    }

    /** A set in which request i receives tag i into element i. */
    private RequestSet receives(int[] found) {
        RequestSet set = mpi.requests();
        for (int i = 0; i < found.length; i++) {
            expectEqual(set.add(world.async().receive(Span.of(found).slice(i, 1), previous, i)), i);
        }
        return set;
    }

    /** Returns when the messages with these tags, and no later ones, have been matched on every rank. */
    private void deliver(int... tags) {
        world.barrier();
        for (int tag : tags) {
            world.send(ints(10 + tag), next, tag, SendMode.SYNCHRONOUS);
        }
        world.barrier();
    }

    private static List<Integer> indexes(List<RequestSet.Completion> completions) {
        return completions.stream().map(RequestSet.Completion::index).toList();
    }
}
