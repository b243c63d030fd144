package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.stream.IntStream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.Event;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Feature;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Launch;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** What kernels compute, and when. */
final class KernelCases extends Topic {
    private final int slowly = churned(1, SLOW);

    KernelCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void slicesAreArguments() {
        float[] values = new float[1010];
        for (int i = 0; i < values.length; i++) {
            values[i] = i;
        }
        Span<Float> x = upload(Span.of(values));
        Span<Float> y = onDevice(ElementType.FLOAT, 1010);
        Stream stream = stream();
        stream.launch(
                kernel("scale"),
                Grid.covering(1001, BLOCK),
                x.slice(3, 1001).asReadOnly(),
                y.slice(5, 1001),
                1.5f,
                1001);
        stream.launch(kernel("scale"), Grid.covering(0, BLOCK), x, y, 1f, 1010);
        y.copyTo(Span.of(values));
        for (int i = 0; i < values.length; i++) {
            expectEqual(values[i], i >= 5 && i < 1006 ? 3f * (i - 2) : 0f);
        }
    }

    @Case
    void everyThreadKnowsItsPlace() {
        int[] blocks = {3, 2, 4};
        int[] threads = {4, 5, 2};
        long[] found = new long[12 * 10 * 8];
        Span<Long> out = onDevice(ElementType.LONG, found.length);
        stream().launch(kernel("place"), Grid.of(new Extent(3, 2, 4), new Extent(4, 5, 2)), out);
        out.copyTo(Span.of(found));
        for (int i = 0; i < found.length; i++) {
            int[] at = {i % 12, i / 12 % 10, i / 120};
            long code = 0;
            for (int d = 0; d < 3; d++) {
                code = code * 10_000
                        + blocks[d] * 1000L
                        + at[d] / threads[d] * 100L
                        + threads[d] * 10L
                        + at[d] % threads[d];
            }
            expectEqual(found[i], code);
        }
    }

    @Case
    void blocksShareMemoryAndAddAtomically() {
        Span<Integer> sum = ints(0);
        stream().launch(kernel("total"), Grid.covering(100 * BLOCK, BLOCK), ints(ramp(1, 100 * BLOCK)), sum);
        expectEqual(sum.get(0), 6400 * 6401 / 2);
    }

    @Case
    void numbersOfEverySizeArrive() {
        long[] found = new long[6];
        Span<Long> out = onDevice(ElementType.LONG, 6);
        stream().launch(kernel("numbers"), ONE, out, (byte) -1, (short) -2, '\uFFFD', -4, Long.MIN_VALUE + 5, -1.5f);
        out.copyTo(Span.of(found));
        expectEqual(found, new long[] {-1, -2, 0xFFFD, -4, Long.MIN_VALUE + 5, -6});
    }

    @Case
    void optionsMakeDifferentPrograms() {
        assume(device.supports(Feature.NATIVE_DOUBLE), "it needs doubles");
        Source source = Source.portable("KERNEL void set(GLOBAL double *out, double x) { out[0] = x * FACTOR; }");
        Span<Double> out = onDevice(ElementType.DOUBLE, 1);
        for (int factor : new int[] {2, 3, 2}) {
            stream().launch(compile(source.withOptions("-DFACTOR=" + factor)).kernel("set"), ONE, out, 0.1);
            expectEqual(out.get(0), 0.1 * factor);
        }
    }

    @Case
    void spansWaitForTheKernelsBeforeThem() {
        Span<Integer> cell = ints(1);
        Launch churn = kernel("churn").bind(ONE, cell, SLOW);
        Stream stream = stream();
        stream.launch(churn);
        expectEqual(cell.get(0), slowly);
        stream.launch(churn);
        cell.set(0, 5);
        stream.await();
        expectEqual(cell.get(0), 5);
    }

    @Case
    void eventsTimeAKernel() {
        Launch churn = kernel("churn").bind(ONE, ints(1), SLOW);
        Stream stream = stream();
        long before = System.nanoTime();
        Event start = mark(stream);
        stream.launch(churn);
        long measured = mark(stream).since(start).toNanos();
        long elapsed = System.nanoTime() - before;
        // No processor does a round, which is a chain of four operations, in a fifth of a nanosecond.
        expect(measured > SLOW / 5 && measured < 2 * elapsed, measured + " ns lie within " + elapsed);
    }

    @Case
    void aChainOfLaunchesIsReplayed() {
        Span<Integer> cells = ints(1, 2);
        Kernel churn = kernel("churn");
        Sequence chain = record(steps -> {
            for (int i = 0; i < 20; i++) {
                steps.launch(churn, ONE, cells.slice(i % 2, 1), 1 + i % 2);
            }
        });
        Stream stream = stream();
        for (int round = 0; round < 50; round++) {
            stream.replay(chain);
        }
        expectEqual(read(cells), new int[] {churned(1, 500), churned(2, 1000)});
    }

    @Case
    void closingLetsEnqueuedWorkFinish() {
        Span<Integer> result = pageLocked(ElementType.INT, 1);
        try (Stream stream = device.stream();
                DeviceProgram program = device.compile(KERNELS);
                DeviceAllocation<Integer> cell = device.allocate(ElementType.INT, 16 << 20)) {
            stream.fill(cell.span().slice(0, 1), 1);
            stream.launch(program.kernel("churn"), ONE, cell.span(), SLOW);
            stream.copy(cell.span().slice(0, 1), result);
        }
        expectEqual(result.get(0), slowly);
    }

    @Case
    void threadsShareOneKernel() {
        Kernel churn = kernel("churn");
        Span<Integer> cells = ints(ramp(0, 4));
        IntStream.range(0, 4)
                .mapToObj(thread -> Background.run(() -> {
                    Stream stream = stream();
                    for (int i = 0; i < 500; i++) {
                        stream.launch(churn, ONE, cells.slice(thread, 1), thread + 1);
                    }
                }))
                .toList()
                .forEach(Background::await);
        expectEqual(
                read(cells),
                IntStream.range(0, 4).map(i -> churned(i, 500 * (i + 1))).toArray());
    }
}
