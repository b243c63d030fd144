package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.Arrays;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;

/** Calls that really move more than 2^31 elements. Each rank needs about 4 GiB. */
final class HugeCases extends FileTopic {
    private static final long COUNT = (1L << 31) + 8;

    /** The data is this many bytes, repeated. It is a prime, so that a piece in a wrong place shows. */
    private static final int PERIOD = 1_000_003;

    HugeCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void messagesBroadcastsAndReductions() {
        assume(size == 2, "it needs exactly 2 ranks, for its memory");
        try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, COUNT + 1)) {
            Span<Byte> data = allocation.span().slice(0, COUNT);
            if (rank == 0) {
                fill(data, 1);
                world.send(data, 1, TAG);
            } else {
                expectEqual(world.probe(ElementType.BYTE, 0, TAG), received(0, TAG, COUNT));
                expectEqual(world.receive(allocation.span(), 0, TAG), received(0, TAG, COUNT));
                expectFilled(data, 1);
                fill(data, 2);
            }
            world.broadcast(data, 1);
            expectFilled(data, 2);
            fill(data, rank + 1);
            world.allReduce(data, Op.SUM);
            expectFilled(data, 3);
            world.async().reduce(data, Op.SUM, 0).await();
            expectFilled(data, rank == 0 ? 6 : 3);
            Request request =
                    rank == 0 ? world.async().send(data, 1, TAG) : world.async().receive(data, 0, TAG);
            request.await();
            expectFilled(data, 6);
            expectEqual(allocation.span().get(COUNT), (byte) 0);
        }
    }

    @Case
    void files() {
        assume(size == 2, "it needs exactly 2 ranks, for its memory");
        withFile(file -> {
            try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, COUNT)) {
                Span<Byte> data = allocation.span();
                if (rank == 0) {
                    fill(data, 1);
                }
                file.writeAll(data.slice(0, rank == 0 ? COUNT : 0), 0);

                if (rank == 1) {
                    expectEqual(file.read(data, 0).count(), COUNT);
                    expectFilled(data, 1);
                }
            }
        });
    }

    private static byte[] pattern(int factor) {
        byte[] bytes = new byte[PERIOD];
        for (int i = 0; i < PERIOD; i++) {
            bytes[i] = (byte) (factor * (i % 19 + 1));
        }
        return bytes;
    }

    private static void fill(Span<Byte> data, int factor) {
        Span<Byte> pattern = Span.of(pattern(factor));
        for (long at = 0; at < COUNT; at += PERIOD) {
            long length = Math.min(PERIOD, COUNT - at);
            pattern.slice(0, length).copyTo(data.slice(at, length));
        }
    }

    private static void expectFilled(Span<Byte> data, int factor) {
        byte[] pattern = pattern(factor);
        byte[] found = new byte[PERIOD];
        for (long at = 0; at < COUNT; at += PERIOD) {
            int length = (int) Math.min(PERIOD, COUNT - at);
            data.slice(at, length).copyTo(Span.of(found));
            expect(Arrays.equals(found, 0, length, pattern, 0, length), "the bytes from " + at + " are right");
        }
    }
}
