package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Event;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Launch;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Closing and resetting, also while other threads are at work. */
final class LifetimeCases extends Topic {
    LifetimeCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void closedMemoryIsStaleEverywhere() {
        Stream stream = stream();
        Kernel churn = kernel("churn");
        DeviceAllocation<Integer> allocation = device.allocate(ElementType.INT, 1);
        Span<Integer> span = allocation.span();
        Launch launch = churn.bind(ONE, span, 1);
        Sequence sequence = record(steps -> steps.launch(launch));
        allocation.close();
        allocation.close();
        refused(ErrorClass.STALE, "copy", () -> stream.copy(span, ints(0)), "closed");
        refused(ErrorClass.STALE, "copy", () -> stream.copy(Span.of(new int[1]), span), "closed");
        refused(ErrorClass.STALE, "fill", () -> stream.fill(span, 1), "closed");
        refused(ErrorClass.STALE, "bind", () -> churn.bind(ONE, span, 1), "closed");
        refused(ErrorClass.STALE, "launch", () -> stream.launch(launch), "closed");
        refused(ErrorClass.STALE, "replay", () -> stream.replay(sequence), "closed");
        expectThrown(IllegalStateException.class, () -> span.get(0));
    }

    @Case
    void closedHandlesAreStale() {
        Stream open = stream();
        Things things = new Things();
        DeviceProgram twin = compile(KERNELS);
        fixture.later(things::close);
        things.close();
        things.expectStale(open);
        open.launch(twin.kernel("churn"), ONE, things.span, 1);
    }

    @Case
    void aResetMakesEverythingStaleAndStartsAfresh() {
        for (int round = 0; round < 2; round++) {
            Things things = new Things();
            Span<Integer> locked = pageLocked(ElementType.INT, 1);
            things.stream.launch(things.churn, ONE, things.span, SLOW);
            device.reset();
            Stream fresh = stream();
            things.expectStale(fresh);
            refused(ErrorClass.STALE, "fill", () -> fresh.fill(things.span, 1), "reset");
            expectThrown(IllegalStateException.class, () -> things.span.get(0));
            expectThrown(IllegalStateException.class, () -> locked.get(0));
        }
    }

    @Case
    void anyThreadCanUseAnything() {
        useOn(Executors.newCachedThreadPool());
    }

    @Case
    void virtualThreadsCanUseAnything() throws ReflectiveOperationException {
        assume(Runtime.version().feature() >= 21, "it needs the virtual threads of Java 21");
        useOn((ExecutorService)
                Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null));
    }

    @Case
    void closingAndResettingRaceWithUse() {
        Random random = new Random(3);
        for (int round = 0; round < 60; round++) {
            // Large enough for a driver to unmap, so that a use after freeing would fault.
            DeviceAllocation<Integer> allocation = device.allocate(ElementType.INT, 1 << 18);
            Stream stream = stream();
            Sequence sequence = record(steps -> steps.fill(allocation.span(), 1));
            Span<Integer> array = Span.of(new int[1 << 18]);
            AtomicInteger calls = new AtomicInteger();
            List<Background<Boolean>> users = List.of(
                    untilStale(calls, () -> stream.replay(sequence), stream),
                    untilStale(calls, () -> stream.copy(array, allocation.span()), stream),
                    untilStale(calls, () -> allocation.span().copyTo(array), stream));
            int enough = 1 + random.nextInt(12);
            eventually(
                    "the users", () -> calls.get() >= enough || users.stream().anyMatch(Background::isDone));
            if (round % 20 == 19) {
                device.reset();
            } else {
                (random.nextBoolean() ? (Runnable) stream::close : (Runnable) sequence::close).run();
                allocation.close();
            }
            users.forEach(Background::await);
            fixture.closeAll();
        }
        expectEqual(read(ints(1, 2)), ramp(1, 2));
    }

    private static Background<Boolean> untilStale(AtomicInteger calls, Runnable call, Stream stream) {
        return Background.run(() -> {
            RuntimeException end = expectThrown(RuntimeException.class, () -> {
                while (true) {
                    call.run();
                    stream.mark().close();
                    if (calls.incrementAndGet() % 4 == 0) {
                        stream.await();
                    }
                }
            });
            if (!(end instanceof GpuException failure
                    ? failure.errorClass() == ErrorClass.STALE
                    : end instanceof IllegalStateException)) {
                throw end;
            }
        });
    }

    /** Makes things on one thread, uses them on another and closes them on a third. */
    private void useOn(ExecutorService threads) {
        try {
            IntStream.range(0, 8)
                    .mapToObj(value -> CompletableFuture.supplyAsync(Things::new, threads)
                            .thenApplyAsync(things -> things.use(value), threads)
                            .thenAcceptAsync(Things::close, threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdown();
        }
    }

    /** One of each kind of handle. */
    private final class Things {
        final Span<Integer> span = ints(1);
        final Stream stream = stream();
        final DeviceProgram program = compile(KERNELS);
        final Kernel churn = program.kernel("churn");
        final Launch launch = churn.bind(ONE, span, 1);
        final Event event = mark(stream);
        final Sequence sequence = record(steps -> steps.fill(span, 2));

        Things use(int value) {
            stream.launch(launch);
            stream.replay(sequence);
            event.await();
            expectEqual(span.get(0), 2);
            stream.fill(span, value);
            expectEqual(span.get(0), value);
            return this;
        }

        void close() {
            stream.close();
            program.close();
            event.close();
            sequence.close();
        }

        void expectStale(Stream open) {
            refused(ErrorClass.STALE, "await", stream::await, "stream");
            refused(ErrorClass.STALE, "mark", stream::mark, "stream");
            refused(ErrorClass.STALE, "fill", () -> stream.fill(ints(1), 1), "stream");
            refused(ErrorClass.STALE, "kernel", () -> program.kernel("churn"), "program");
            refused(ErrorClass.STALE, "bind", () -> churn.bind(ONE, span, 1));
            refused(ErrorClass.STALE, "launch", () -> open.launch(launch));
            refused(ErrorClass.STALE, "isDone", event::isDone, "event");
            refused(ErrorClass.STALE, "after", () -> open.after(event), "event");
            refused(ErrorClass.STALE, "since", () -> mark(open).since(event), "event");
            refused(ErrorClass.STALE, "replay", () -> open.replay(sequence), "sequence");
        }
    }
}
