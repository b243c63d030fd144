package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.backplane.conformance.Case;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Stream;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;

/** Allocating, filling and copying. */
final class MemoryCases extends Topic {
    /** On both sides of the sizes at which a copy changes its way. */
    private static final int[] COUNTS = {0, 1, 7, 511, 513, 100_003, 524_288, 524_289, 1_600_001};

    MemoryCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void startsZeroedAlsoWhenReused() {
        for (int round = 0; round < 3; round++) {
            try (DeviceAllocation<Integer> there = device.allocate(ElementType.INT, 20_001);
                    Allocation<Integer> here = device.allocatePageLocked(ElementType.INT, 20_001)) {
                for (Span<Integer> span : List.of(there.span(), here.span())) {
                    expectEqual(read(span), new int[20_001]);
                    Span.of(ramp(1, 20_001)).copyTo(span);
                }
            }
        }
    }

    @Case
    void freeMemoryFollowsAllocations() {
        long size = 128 << 20;
        long during;
        try (DeviceAllocation<Byte> taken = device.allocate(ElementType.BYTE, size)) {
            during = device.freeBytes();
            expect(during + taken.span().bytes() <= device.info().memoryBytes(), "an allocation is not free");
        }
        expect(device.freeBytes() >= during + size / 2, "closing gives memory back");
    }

    @Case
    void everyTypeIsFilledSetAndRead() {
        exercise(ElementType.BOOLEAN, true, false);
        exercise(ElementType.BYTE, (byte) -3, (byte) 4);
        exercise(ElementType.CHAR, '\uFFF1', 'a');
        exercise(ElementType.SHORT, (short) -300, (short) 400);
        exercise(ElementType.INT, 0x8102_0304, 5);
        exercise(ElementType.LONG, 0x8102_0304_0506_0708L, 9L);
        exercise(ElementType.FLOAT, -0.1f, Float.NaN);
        exercise(ElementType.DOUBLE, -0.1, -0.0);
    }

    @Case
    void slicesAreCopiedBetweenEveryKindOfMemory() {
        Stream stream = stream();
        int room = COUNTS[COUNTS.length - 1] + 8;
        List<Span<Integer>> sources = kinds(room);
        List<Span<Integer>> targets = kinds(room);
        sources.forEach(source -> Span.of(ramp(1, room)).copyTo(source));
        int turn = 0;
        for (int count : COUNTS) {
            for (int kind = 0; kind < sources.size(); kind++) {
                // The device is kind 0, and is on one side of each copy.
                copy(sources.get(0), targets.get(kind), count, turn++ % 2 == 0 ? stream : null);
                copy(sources.get(kind), targets.get(0), count, turn % 2 == 0 ? stream : null);
            }
            turn++;
        }
    }

    @Case
    void aLargeArrayGoesThereAndBack() {
        long[] values =
                new SplittableRandom(1).longs((40 << 20) / Long.BYTES + 3).toArray();
        long[] back = new long[values.length];
        upload(Span.of(values)).copyTo(Span.of(back));
        expect(Arrays.equals(values, back), "40 MiB come back unchanged");
    }

    @Case
    void offsetsPassFourGibibytes() {
        long bytes = (4L << 30) + 64;
        assume(!device.info().traits().integrated(), "it would take 4 GiB of the host's memory");
        assume(device.freeBytes() > 5 * bytes, "it needs a device with 20 GiB free");
        Span<Byte> all = onDevice(ElementType.BYTE, bytes);
        stream().fill(all.slice(1, bytes - 2), (byte) 7);
        all.set(1L << 32, (byte) 9);
        expectEqual(
                LongStream.of(0, 1L << 31, 1L << 32, bytes - 2, bytes - 1)
                        .mapToInt(all::get)
                        .toArray(),
                new int[] {0, 7, 9, 7, 0});
    }

    @Case
    void copyToAllowsOverlap() {
        int count = 1_300_000;
        for (int[] move : new int[][] {{0, 3}, {3, 0}, {2, 2}}) {
            int[] expected = ramp(0, count + 3);
            Span<Integer> span = ints(expected);
            span.slice(move[0], count).copyTo(span.slice(move[1], count));
            System.arraycopy(expected, move[0], expected, move[1], count);
            expect(Arrays.equals(read(span), expected), "the copy " + Arrays.toString(move) + " is as arraycopy's");
        }
    }

    @Case
    void aPageLockedBufferOutlivesItsAllocation() {
        Allocation<Integer> allocation = device.allocatePageLocked(ElementType.INT, 1 << 20);
        ByteBuffer buffer = allocation.buffer(2, 2);
        Stream stream = stream();
        stream.copy(ints(1, 2, 3, 4), allocation.span());
        allocation.close();
        stream.await();
        device.reset();
        expectEqual(buffer.getInt(Integer.BYTES), 4);
    }

    @Case
    void whatCannotBeAllocatedIsRefused() {
        long tooMany = 2 * device.info().memoryBytes();
        refused(ErrorClass.ARGUMENT, "allocate", () -> device.allocate(ElementType.INT, -1), "negative");
        for (long count : new long[] {tooMany, 1L << 61, Long.MAX_VALUE}) {
            refused(ErrorClass.OUT_OF_MEMORY, "allocate", () -> device.allocate(ElementType.LONG, count));
        }
        refused(
                ErrorClass.OUT_OF_MEMORY,
                "allocatePageLocked",
                () -> device.allocatePageLocked(ElementType.LONG, 1L << 60));
    }

    @Case
    void wrongCopiesAndFillsAreRefused() {
        Stream stream = stream();
        Span<Integer> span = ints(1, 2, 3, 4);
        Span<Integer> skewed = span.as(ElementType.BYTE).slice(1, 8).as(ElementType.INT);
        refused(ErrorClass.ARGUMENT, "copy", () -> stream.copy(Span.of(new int[5]), span), "at least as many");
        refused(ErrorClass.ARGUMENT, "copy", () -> stream.copy(span, Span.of(new int[3])), "at least as many");
        refused(ErrorClass.ARGUMENT, "copy", () -> stream.copy(ints(9), span.asReadOnly()), "read-only");
        refused(ErrorClass.ARGUMENT, "copy", () -> stream.copy(span.slice(0, 2), span.slice(1, 2)), "overlap");
        refused(ErrorClass.ARGUMENT, "fill", () -> stream.fill(span.asReadOnly(), 9), "read-only");
        refused(ErrorClass.ARGUMENT, "fill", () -> stream.fill(Span.of(new int[1]), 9), "not in this device's memory");
        refused(ErrorClass.ARGUMENT, "fill", () -> stream.fill(skewed, 9), "multiple of 4");
        expectThrown(IndexOutOfBoundsException.class, () -> span.slice(2, 3));
        expectThrown(IllegalArgumentException.class, () -> Span.of(new int[5]).copyTo(span));
        expectEqual(read(span), ramp(1, 4));
    }

    private <T> void exercise(ElementType<T> type, T filler, T single) {
        Span<T> span = onDevice(type, 1003);
        T zero = Span.allocate(type, 1).get(0);
        stream().fill(span.slice(1, 1001), filler);
        span.set(500, single);
        Span<T> back = Span.allocate(type, 1003);
        span.copyTo(back);
        for (int i = 0; i < 1003; i++) {
            expectEqual(back.get(i), i == 500 ? single : i == 0 || i == 1002 ? zero : filler);
        }
        expectEqual(span.get(1001), filler);
    }

    private List<Span<Integer>> kinds(int count) {
        Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, count);
        fixture.later(allocation::close);
        int bytes = count * Integer.BYTES;
        return List.of(
                onDevice(ElementType.INT, count),
                pageLocked(ElementType.INT, count),
                allocation.span(),
                Span.of(new int[count]),
                Span.of(new byte[bytes + 1]).slice(1, bytes).as(ElementType.INT),
                Span.of(ByteBuffer.allocate(bytes)
                        .order(ByteOrder.nativeOrder())
                        .asIntBuffer()),
                Span.of(ByteBuffer.allocateDirect(bytes)
                        .order(ByteOrder.nativeOrder())
                        .asIntBuffer()));
    }

    /** Copies a slice of a ramp to between zeroes, on a stream or else at once. */
    private static void copy(Span<Integer> source, Span<Integer> target, int count, @Nullable Stream stream) {
        int[] expected = new int[count + 8];
        Span.of(expected).copyTo(target);
        Arrays.setAll(expected, i -> i >= 5 && i < 5 + count ? i - 1 : 0);
        Span<Integer> from = source.slice(3, count).asReadOnly();
        Span<Integer> to = target.slice(5, count + 2);
        if (stream == null) {
            from.copyTo(to);
        } else {
            stream.copy(from, to);
            stream.await();
        }
        expect(Arrays.equals(read(target.slice(0, count + 8)), expected), from + " arrive exactly in " + to);
    }
}
