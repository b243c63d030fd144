package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/** Several threads of one rank: sharing, refusing to share, closing, cancelling and interrupting. */
final class ThreadCases extends Topic {
    ThreadCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void secondCollectiveOnACommunicatorIsRefused() {
        needRanks(2);
        try (Communicator shared = world.duplicate()) {
            if (rank == 0) {
                // The peers hold back until one thread has been refused, so the two calls must overlap.
                Callable<Integer> attempt = () -> {
                    try {
                        return shared.allReduce(1, Op.SUM);
                    } catch (MpiException refusal) {
                        expectEqual(refusal.errorClass(), ErrorClass.CONCURRENT);
                        refused(ErrorClass.CONCURRENT, "duplicate", shared::duplicate, "thread");
                        refused(ErrorClass.CONCURRENT, "barrier", shared::barrier, "thread");
                        IntStream.range(1, size).forEach(this::signal);
                        return 0;
                    }
                };
                Background<Integer> one = Background.call(attempt);
                Background<Integer> other = Background.call(attempt);
                expectEqual(one.await() + other.await(), size);
            } else {
                awaitSignal(0);
                expectEqual(shared.allReduce(1, Op.SUM), size);
            }
            expectWorking(shared);
        }
    }

    @Case
    void threadsShareACommunicatorForMessagesAndUseTheirOwnForCollectives() {
        List<Communicator> own = List.of(world.duplicate(), world.duplicate(), world.duplicate());
        List<Background<?>> threads = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            int tag = i;
            threads.add(Background.run(() -> {
                for (int round = 0; round < 8; round++) {
                    int[] data = new int[round % 2 == 0 ? 3 : 3000];
                    int stamp = 100 * tag + round;
                    Arrays.fill(data, stamp);
                    world.sendReceive(Span.of(data), next, tag, previous, tag);
                    own.get(tag).allReduce(Span.of(data), Op.SUM);
                    expect(Arrays.stream(data).allMatch(sum -> sum == size * stamp), "each thread gets its own data");
                }
            }));
        }
        threads.forEach(Background::await);
        own.forEach(Communicator::close);
    }

    @Case
    void setThatThreadsShareByMistakeHarmsNoRequest() {
        AtomicReference<RequestSet> shared = new AtomicReference<>(mpi.requests());
        try (Communicator own = mpi.self().duplicate()) {
            List<Background<?>> threads = new ArrayList<>();
            for (int i = 0; i < 3; i++) {
                int tag = i;
                threads.add(Background.run(() -> {
                    for (int round = 1; round <= 50_000 / size; round++) {
                        int[] found = new int[1];
                        Request receive = own.async().receive(Span.of(found), 0, tag);
                        own.send(Span.of(new int[] {round}), 0, tag);
                        try {
                            RequestSet set = Objects.requireNonNull(shared.get());
                            set.add(receive);
                            set.testSome();
                        } catch (RuntimeException setIsDamaged) {
                            shared.set(mpi.requests());
                        }
                        expectEqual(receive.await().tag(), tag);
                        expectEqual(found[0], round);
                    }
                }));
            }
            threads.forEach(Background::await);
        }
    }

    @Case
    void blockedReceiveLetsAnotherThreadSend() {
        int[] found = new int[1];
        Background<Status> receive = Background.call(() -> mpi.self().receive(Span.of(found), 0, TAG))
                .reach("receive");
        mpi.self().send(ints(7), 0, TAG, SendMode.SYNCHRONOUS);
        expectEqual(receive.await(), received(0, TAG, 1));
        expectEqual(found[0], 7);
    }

    @Case
    void wildcardReceivesOfSeveralThreadsEachGetOneWholeMessage() {
        Callable<Integer> drain = () -> {
            int sum = 0;
            int[] found = new int[3000];
            for (int i = 0; i < 20; i++) {
                Status status = mpi.self().receive(Span.of(found), Mpi.ANY_SOURCE, Mpi.ANY_TAG);
                expectEqual(status.count(), 70L * status.tag());
                expectEqual(found[(int) status.count() - 1], status.tag());
                sum += status.tag();
            }
            return sum;
        };
        Background<Integer> one = Background.call(drain);
        Background<Integer> other = Background.call(drain);
        for (int tag = 1; tag <= 40; tag++) {
            int[] message = new int[70 * tag];
            Arrays.fill(message, tag);
            mpi.self().send(Span.of(message), 0, tag, SendMode.BUFFERED);
        }
        expectEqual(one.await() + other.await(), 820);
    }

    @Case
    void severalThreadsWaitOnOneRequest() {
        int[] found = new int[1];
        Request request = world.async().receive(Span.of(found), previous, TAG);
        List<Background<?>> waiters = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            waiters.add(Background.run(() -> {
                        expectEqual(request.await(), received(previous, TAG, 1));
                        expectEqual(found[0], 7);
                    })
                    .reach("await"));
        }
        world.barrier();
        world.send(ints(7), next, TAG);
        waiters.forEach(Background::await);
    }

    @Case
    void cancelReleasesAThreadThatWaits() {
        Request request = world.async().receive(zeros(1), Mpi.ANY_SOURCE, TAG);
        Background<Status> alone = Background.call(request::await).reach("await");
        Background<Status> inSet =
                Background.call(() -> mpi.requests(request).awaitAny().status()).reach("awaitAny");
        request.cancel();
        expectEqual(alone.await(), Status.CANCELLED);
        expectEqual(inSet.await(), Status.CANCELLED);
    }

    @Case
    void cancelRacingWithAMessageLosesNothing() {
        Communicator self = mpi.self();
        for (int round = 1; round <= 30; round++) {
            int[] found = new int[1];
            Request request = self.async().receive(Span.of(found), 0, TAG);
            Background<?> canceller = Background.run(request::cancel);
            LockSupport.parkNanos(round * 5000L);
            Request send = self.async().send(ints(round), 0, TAG);
            if (request.await().cancelled()) {
                expectEqual(found[0], 0);
                self.receive(Span.of(found), 0, TAG);
            }
            expectEqual(found[0], round);
            send.await();
            canceller.await();
        }
    }

    @Case
    void interruptEndsAWaitAndNotTheOperation() {
        int[] found = new int[1];
        Request request = world.async().receive(Span.of(found), previous, TAG);
        RequestSet set = mpi.requests(request);
        interrupt("await", request::await);
        interrupt("await", () -> request.await(Duration.ofDays(1)));
        interrupt("awaitAll", set::awaitAll);
        interrupt("awaitAny", set::awaitAny);
        interrupt("awaitSome", set::awaitSome);
        expectEqual(set.size(), 1);
        world.barrier();
        world.send(ints(7), next, TAG);
        set.awaitAll();
        expectEqual(found[0], 7);
    }

    @Case
    void blockingCallsIgnoreInterrupts() {
        Background<Boolean> receiver = Background.call(() -> {
                    Thread.currentThread().interrupt();
                    expectEqual(mpi.self().receive(zeros(1), 0, TAG), received(0, TAG, 1));
                    expectEqual(world.allReduce(1, Op.SUM), size);
                    return Thread.interrupted();
                })
                .reach("receive");
        receiver.interrupt();
        mpi.self().send(ints(1), 0, TAG, SendMode.BUFFERED);
        expect(receiver.await(), "the interrupt status stays set");
    }

    @Case
    void closeDoesNotDisturbACallUnderWay() {
        needRanks(2);
        Communicator shared = world.duplicate();
        try (shared;
                Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 300_000)) {
            Span<Integer> data = allocation.span();
            if (rank == 0) {
                Background<Status> call = Background.call(() -> shared.sendReceive(ints(1), 1, TAG, data, 1, TAG));
                awaitSignal(1);
                shared.close();
                allocation.close();
                signal(1);
                expectEqual(call.await(), received(1, TAG, data.count()));
            } else if (rank == 1) {
                shared.receive(zeros(1), 0, TAG);
                signal(0);
                awaitSignal(0);
                shared.send(data, 0, TAG);
            }
        }
    }

    @Case
    void closingACommunicatorRacesWithItsUse() {
        for (int round = 0; round < 10; round++) {
            Communicator shared = mpi.self().duplicate();
            race(
                    shared::close,
                    ErrorClass.COMMUNICATOR,
                    List.of(
                            () -> shared.sendReceive(ints(1), 0, TAG, zeros(1), 0, TAG),
                            () -> shared.duplicate().close(),
                            () -> {
                                Request request = shared.async().receive(zeros(1), 0, OTHER_TAG);
                                request.cancel();
                                expectEqual(request.await(), Status.CANCELLED);
                            }));
        }
    }

    @Case
    void closingMemoryRacesWithItsUse() {
        for (int round = 0; round < 10; round++) {
            Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 200_000);
            Span<Integer> send = allocation.span().slice(0, 100_000);
            Span<Integer> receive = allocation.span().slice(100_000, 100_000);
            race(
                    allocation::close,
                    ErrorClass.BUFFER,
                    List.of(
                            () -> mpi.self().sendReceive(send, 0, TAG, receive, 0, TAG),
                            () -> mpi.self().allReduce(send.slice(0, 1000), zeros(1000), Op.SUM)));
        }
        expectWorking(mpi.self());
    }

    /** Repeats each use on a thread of its own until it is refused, while two threads close what it uses. */
    @SuppressWarnings("ThreadPriorityCheck") // Without yielding, the users would keep the closers off a crowded core.
    private static void race(Runnable close, ErrorClass refusal, List<Runnable> uses) {
        CountDownLatch going = new CountDownLatch(uses.size());
        List<Background<MpiException>> users = uses.stream()
                .map(use -> Background.call(() -> expectThrown(MpiException.class, () -> {
                    use.run();
                    going.countDown();
                    while (true) {
                        use.run();
                        Thread.yield();
                    }
                })))
                .toList();
        eventually(
                "every thread's first use",
                () -> going.getCount() == 0 || users.stream().anyMatch(Background::isDone));
        Background<?> rival = Background.run(close);
        close.run();
        rival.await();
        users.forEach(user -> expectEqual(user.await().errorClass(), refusal));
    }

    private void interrupt(String operation, Runnable wait) {
        Background<Boolean> waiter = Background.call(() -> {
                    refused(ErrorClass.INTERRUPTED, operation, wait);
                    return Thread.interrupted();
                })
                .reach(operation);
        waiter.interrupt();
        expect(waiter.await(), "the interrupt status stays set");
    }
}
