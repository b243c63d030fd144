package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.stream.LongStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;

/** Counts, offsets and addresses beyond 2^31. Native memory costs nothing until it is touched. */
final class LargeCases extends Topic {
    private static final long LIMIT = 1L << 31;

    LargeCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void spansBeyondTwoGibibytes() {
        try (Allocation<Long> allocation = fixture.allocator.allocate(ElementType.LONG, LIMIT / 4 + 4096)) {
            // One pair of spans straddles 2 GiB, and the other lies beyond 4 GiB, where a wrapped offset would be
            // small.
            for (long start : new long[] {LIMIT / 8 - 500, LIMIT / 4 + 1}) {
                Span<Long> send = allocation.span().slice(start, 1000);
                Span<Long> receive = allocation.span().slice(start + 1000, 1000);
                Span.of(ramp(rank)).copyTo(send);
                world.sendReceive(send, next, TAG, receive, previous, TAG);
                expectEqual(contents(receive), ramp(previous));
                world.allReduce(send, receive, Op.MAX);
                expectEqual(contents(receive), ramp(size - 1));
                Request request = world.async().receive(receive, next, TAG);
                world.send(send, previous, TAG);
                request.await();
                expectEqual(allocation.buffer(start + 1999, 1).getLong(0), ramp(next)[999]);
            }
            expectEqual(contents(allocation.span().slice(0, 4096)), new long[4096]);
            expectThrown(IndexOutOfBoundsException.class, () -> allocation.buffer(0, (int) (LIMIT / 8)));
        }
    }

    @Case
    void blocksWhoseByteOffsetsPassTwoGibibytes() {
        try (Allocation<Long> allocation = fixture.allocator.allocate(ElementType.LONG, LIMIT / 8 + size)) {
            Blocks far = Blocks.at(
                    Model.filled(size, 1),
                    LongStream.range(0, size).map(peer -> LIMIT / 8 + peer).toArray());
            world.gather(Span.of(new long[] {rank + 1}), allocation.span(), far, 0);
            long[] expected = rank == 0 ? LongStream.rangeClosed(1, size).toArray() : new long[size];
            expectEqual(contents(allocation.span().slice(LIMIT / 8, size)), expected);
        }
    }

    @Case
    void countsOfBlocksAreRefusedAndNeverWrapped() {
        need(Feature.NATIVE, "the limit is that of an int in C");
        try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, 4 * LIMIT + 16)) {
            // As ints, these counts would be negative and 8.
            for (long count : new long[] {LIMIT, 2 * LIMIT + 8}) {
                Span<Byte> data = allocation.span().slice(0, count);
                Span<Byte> other = allocation.span().slice(count, count);
                tooLarge("gather", count, () -> mpi.self().gather(data, other, 0));
                tooLarge("scatter", count, () -> mpi.self().scatter(data, other, 0));
                tooLarge("allToAll", count, () -> mpi.self().allToAll(data, other));
                tooLarge("allGather", count, () -> mpi.self().allGather(data, Blocks.of(count)));
                tooLarge("reduceScatter", count, () -> mpi.self().reduceScatter(data, Blocks.of(count), Op.MAX));
            }
        }
        expectWorking(world);
    }

    @Case
    void offsetsAreRefusedAndNeverWrapped() {
        need(Feature.NATIVE, "the limit is that of an int in C");
        try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, 2 * LIMIT + size)) {
            Span<Byte> all = allocation.span();
            Span<Byte> one = Span.of(new byte[1]);
            for (long offset : new long[] {LIMIT, 2 * LIMIT}) {
                Blocks far = Blocks.at(
                        Model.filled(size, 1),
                        LongStream.range(offset, offset + size).toArray());
                tooLarge("allGather", far.extent(), () -> world.allGather(one, all, far));
                tooLarge("allToAll", far.extent(), () -> world.allToAll(all, far));
                tooLarge("gather", far.extent(), () -> world.gather(one, all, far, rank));
                tooLarge("scatter", far.extent(), () -> world.scatter(all, far, one, rank));
            }
        }
        expectWorking(world);
    }

    @Case
    void smallBlocksInAHugeSpan() {
        try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, 2 * LIMIT + 1)) {
            world.allGather(Span.of(new byte[] {(byte) (rank + 1)}), allocation.span(), Blocks.balanced(size, size));
            expectEqual(allocation.span().get(next), (byte) (next + 1));
        }
    }

    @Case
    void smallMessageInAHugeSpan() {
        try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, 2 * LIMIT + 1)) {
            Request send = world.async().send(Span.of(new byte[] {1, 2, 3}), next, TAG);
            expectEqual(world.receive(allocation.span(), previous, TAG), received(previous, TAG, 3));
            expectEqual(allocation.span().get(2), (byte) 3);
            send.await();
        }
    }

    private void tooLarge(String operation, long number, Runnable call) {
        refused(ErrorClass.COUNT, operation, call, number);
    }

    private static long[] ramp(int process) {
        return LongStream.range(0, 1000).map(i -> 1000L * process + i + 1).toArray();
    }

    private static long[] contents(Span<Long> span) {
        long[] values = new long[(int) span.count()];
        span.copyTo(Span.of(values));
        return values;
    }
}
