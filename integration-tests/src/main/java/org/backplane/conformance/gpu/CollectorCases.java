package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.expect;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.backplane.conformance.Case;
import org.backplane.conformance.Churn;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Copies of arrays that the collector is moving. */
final class CollectorCases extends Topic {
    /** Large enough to be pinned, and so small that the collector moves it. */
    private static final int SMALL = 10_000;

    private static final long KERNEL_START_NANOS = 2_000_000;

    CollectorCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void copiesAreExactWhileArraysMove() {
        Stream stream = stream();
        Span<Integer> there = onDevice(ElementType.INT, 1_200_000);
        try (Churn churn = new Churn()) {
            // This also moves enough data for arrays to be pinned from then on, where that can be done.
            Random random = new Random(5);
            for (int round = 0; round < 100; round++) {
                int[] values = ramp(round, 1 + random.nextInt(round % 4 == 0 ? 1_200_000 : 50_000));
                stream.copy(Span.of(values), there);
                expectBack(stream, there, values);
            }
            whileTheDeviceIsBusy(stream, there, churn);
        }
    }

    /**
     * A copy ends long before a collection gets to moving anything. So a kernel takes every core of the device, for
     * longer and longer, until whole collections pass while a copy waits for one.
     */
    private void whileTheDeviceIsBusy(Stream stream, Span<Integer> there, Churn churn) {
        Stream busy = stream();
        Kernel kernel = kernel("churn");
        Grid everyCore = Grid.covering(16L * device.info().processors().multiprocessors(), 1);
        Span<Integer> cell = ints(1);
        for (int steps = 1, overtaken = 0; overtaken < 3; ) {
            int[] values = ramp(steps + overtaken, SMALL);
            stream.copy(Span.of(values), there);
            busy.launch(kernel, everyCore, cell, steps);
            LockSupport.parkNanos(KERNEL_START_NANOS);
            long before = churn.collections();
            expectBack(stream, there, values);
            busy.await();
            if (churn.collections() - before >= 2) {
                overtaken++;
            } else {
                steps = Math.multiplyExact(steps, 2);
            }
        }
    }

    private static void expectBack(Stream stream, Span<Integer> there, int[] values) {
        int[] back = new int[values.length];
        stream.copy(there.slice(0, back.length), Span.of(back));
        expect(Arrays.equals(back, values), back.length + " elements from " + values[0] + " on come back");
    }
}
