package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.backplane.conformance.Case;
import org.backplane.gpu.Commands;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Event;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Launch;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Order, events and recorded sequences, as far as copies and fills show them. */
final class StreamCases extends Topic {
    StreamCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void stepsRunInOrder() {
        Stream stream = stream();
        Span<Integer> cell = onDevice(ElementType.INT, 1);
        Span<Integer> seen = pageLocked(ElementType.INT, 200);
        for (int i = 0; i < 200; i++) {
            stream.fill(cell, i);
            stream.copy(cell, seen.slice(i, 1));
        }
        stream.await();
        expectEqual(read(seen), ramp(0, 200));
    }

    @Case
    void anArrayIsFreeOnceItsCopyHasReturned() {
        Stream stream = stream();
        Span<Integer> big = onDevice(ElementType.INT, 4 << 20);
        int[] values = ramp(0, 1000);
        stream.fill(big, -1);
        stream.copy(Span.of(values), big);
        Arrays.fill(values, 0);
        stream.copy(big.slice(0, 1000), Span.of(values));
        expectEqual(values, ramp(0, 1000));
    }

    @Case
    void anEventOrdersTwoStreams() {
        Stream first = stream();
        Stream second = stream();
        Span<Integer> big = onDevice(ElementType.INT, 4 << 20);
        Span<Integer> seen = pageLocked(ElementType.INT, 10);
        for (int i = 0; i < 10; i++) {
            first.fill(big, i + 1);
            try (Event filled = first.mark()) {
                second.after(filled);
            }
            second.copy(big.slice(big.count() - 1, 1), seen.slice(i, 1));
            first.after(mark(second));
        }
        device.await();
        expectEqual(read(seen), ramp(1, 10));
    }

    @Case
    void anEventHappensWithoutBeingWaitedFor() {
        Stream stream = stream();
        Event start = mark(stream);
        stream.fill(onDevice(ElementType.INT, 1 << 20), 1);
        Event end = mark(stream);
        eventually("the event", end::isDone);
        expect(start.isDone(), "the earlier event has happened too");
        expect(!end.since(start).isNegative(), "time goes forward");
        expectEqual(end.since(end), Duration.ZERO);
    }

    @Case
    void aSequenceRunsOnlyWhenReplayed() {
        Span<Integer> host = pageLocked(ElementType.INT, 3);
        Span<Integer> there = ints(0, 0, 0);
        Sequence shift = record(steps -> {
            steps.copy(host.slice(0, 1), there);
            steps.copy(there.slice(0, 1), there.slice(1, 1));
            steps.fill(there.slice(2, 1), 7);
            steps.copy(there.slice(1, 2), host.slice(1, 2));
        });
        expectEqual(read(there), new int[3]);
        for (int round = 1; round <= 3; round++) {
            Stream stream = stream();
            host.set(0, round);
            stream.replay(shift);
            stream.replay(record(nothing -> {}));
            stream.await();
            expectEqual(read(host), new int[] {round, round, 7});
        }
    }

    @Case
    void whatCannotBeRecordedIsRefused() {
        Span<Integer> there = ints(1);
        List<Commands> escaped = new ArrayList<>();
        refused(
                ErrorClass.ARGUMENT,
                "copy",
                () -> device.record(steps -> steps.copy(Span.of(new int[1]), there)),
                "page-locked");
        record(escaped::add);
        refused(ErrorClass.STALE, "fill", () -> escaped.get(0).fill(there, 2), "recorder");
    }

    @Case
    void warmCallsAllocateNothing() {
        Stream stream = stream();
        Span<Float> there = onDevice(ElementType.FLOAT, BLOCK);
        Span<Float> other = onDevice(ElementType.FLOAT, BLOCK);
        Span<Float> locked = pageLocked(ElementType.FLOAT, BLOCK);
        Span<Float> array = Span.of(new float[BLOCK]);
        Float one = 1f;
        Launch launch = kernel("scale").bind(Grid.covering(BLOCK, BLOCK), there, other, 1f, BLOCK);
        Sequence sequence = record(steps -> steps.launch(launch));
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long bytes = -1;
        for (int round = 0; round < 1000 && bytes != 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 100; i++) {
                stream.copy(array, there);
                stream.copy(locked, there);
                stream.fill(there, one);
                stream.launch(launch);
                stream.replay(sequence);
                stream.await();
                there.copyTo(array);
            }
            bytes = threads.getCurrentThreadAllocatedBytes() - before;
        }
        expect(bytes == 0, "warm calls allocate nothing, but 100 rounds took " + bytes + " bytes");
    }
}
