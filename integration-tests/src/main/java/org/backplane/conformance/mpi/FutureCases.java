package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/** Requests as futures, and waits on virtual threads. */
final class FutureCases extends Topic {
    FutureCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void completesWhileNobodyWaitsOnTheRequest() {
        int[] in = new int[300_000];
        CompletableFuture<Integer> last = world.async()
                .receive(Span.of(in), previous, TAG)
                .toFuture()
                .thenApply(status -> in[(int) status.count() - 1]);
        world.barrier();
        CompletableFuture<Status> sent = world.async()
                .send(ints(IntStream.range(rank, rank + in.length).toArray()), next, TAG)
                .toFuture();
        expectEqual(last.join(), previous + in.length - 1);
        expectEqual(sent.join(), Status.EMPTY);
        expectEqual(world.async().barrier().toFuture().join(), Status.EMPTY);
    }

    @Case
    void failureAndCancellation() {
        Request unwanted = world.async().receive(zeros(1), previous, OTHER_TAG);
        expect(unwanted.toFuture().cancel(false), "the future can be cancelled");
        expectEqual(unwanted.await(), Status.CANCELLED);
        CompletableFuture<Status> tooShort =
                world.async().receive(zeros(1), previous, TAG).toFuture();
        world.send(zeros(2), next, TAG, SendMode.SYNCHRONOUS);
        Throwable cause =
                expectThrown(CompletionException.class, tooShort::join).getCause();
        expect(
                cause instanceof MpiException failure && failure.errorClass() == ErrorClass.TRUNCATED,
                "it is truncated");
    }

    @Case
    void actionThatBlocksHoldsUpNoOtherFuture() {
        CompletableFuture<Status> second =
                world.async().receive(zeros(1), rank, OTHER_TAG).toFuture();
        CompletableFuture<Status> both = world.async()
                .receive(zeros(1), rank, TAG)
                .toFuture()
                .thenApply(first -> {
                    world.send(ints(1), rank, OTHER_TAG);
                    return second.join();
                });
        world.send(ints(1), rank, TAG);
        eventually("both futures", both::isDone);
        expectEqual(both.join(), received(rank, OTHER_TAG, 1));
    }

    @Case
    void threadEndsWithTheLastFuture() {
        CompletableFuture<Status> future =
                world.async().receive(zeros(1), rank, TAG).toFuture();
        expect(isWatching(), "a thread watches the request");
        world.send(ints(1), rank, TAG);
        future.join();
        world.barrier();
        eventually("the end of that thread", () -> !isWatching());
        world.barrier();
    }

    @Case
    void virtualThreadsLetGoOfTheirCarriers() throws ReflectiveOperationException {
        assume(Runtime.version().feature() >= 21, "it needs virtual threads");
        Executor threads = (Executor)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
        int count = 4 * Runtime.getRuntime().availableProcessors();
        AtomicInteger waiting = new AtomicInteger();
        List<CompletableFuture<Status>> waits = IntStream.range(0, count)
                .mapToObj(tag -> CompletableFuture.supplyAsync(
                        () -> {
                            Request receive = world.async().receive(zeros(1), rank, tag);
                            waiting.incrementAndGet();
                            return receive.await();
                        },
                        threads))
                .toList();
        eventually("more waiting threads than there are carriers", () -> waiting.get() == count);
        threads.execute(() -> IntStream.range(0, count).forEach(tag -> world.send(ints(1), rank, tag)));
        eventually("every wait", () -> waits.stream().allMatch(CompletableFuture::isDone));
        expectEqual(waits.get(count - 1).join(), received(rank, count - 1, 1));
    }

    private static boolean isWatching() {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals("backplane-mpi-futures"));
    }
}
