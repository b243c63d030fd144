package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;

/** Wrong arguments to point-to-point calls are refused by name, before any traffic. */
final class BadMessageCases extends Topic {
    BadMessageCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void wrongDestination() {
        for (int bad : new int[] {size, -1, -2, Integer.MAX_VALUE, Mpi.ANY_SOURCE, Mpi.ROOT}) {
            // The special values may be shown by name.
            Object shown = bad < -100 ? "destination" : bad;
            refusedSends(ErrorClass.RANK, ints(1), bad, TAG, "destination", shown);
        }
        expectWorking(world);
    }

    @Case
    void wrongSource() {
        for (int bad : new int[] {size, -1, -2, Integer.MIN_VALUE}) {
            refusedReceives(ErrorClass.RANK, zeros(1), bad, TAG, "source", bad);
            refusedProbes(ErrorClass.RANK, bad, TAG, "source", bad);
        }
        expectWorking(world);
    }

    @Case
    void wrongTag() {
        // Where the largest tag is the largest int, the one beyond it is negative, and as wrong.
        for (int bad : new int[] {-1, -2, mpi.maxTag() + 1}) {
            refusedSends(ErrorClass.TAG, ints(1), next, bad, "tag", bad);
            refusedSends(ErrorClass.TAG, ints(1), Mpi.NO_RANK, bad, "tag", bad);
            refusedReceives(ErrorClass.TAG, zeros(1), previous, bad, "tag", bad);
            refusedProbes(ErrorClass.TAG, previous, bad, "tag", bad);
        }
        refusedSends(ErrorClass.TAG, ints(1), next, Mpi.ANY_TAG, "tag");
        expectWorking(world);
    }

    @Case
    void rankBeyondTheRemoteGroup() {
        needRanks(2);
        for (Intercommunicator across : fixture.intercommunicators()) {
            int bad = across.remoteSize();
            refused(ErrorClass.RANK, "send", () -> across.send(ints(1), bad, TAG), "destination", bad);
            refused(ErrorClass.RANK, "receive", () -> across.receive(zeros(1), bad, TAG), "source", bad);
            refused(ErrorClass.ROOT, "broadcast", () -> across.broadcast(zeros(1), bad), "root", bad);
            expectWorking(across);
        }
    }

    @Case
    void readOnlyReceive() {
        for (Storage storage : Storage.values()) {
            List<Allocation<?>> owned = new ArrayList<>();
            Span<?> data = storage.create(Element.INT, 3, fixture.allocator, owned::add)
                    .readOnly();
            refusedReceives(ErrorClass.BUFFER, data, previous, TAG, "read-only");
            owned.forEach(Allocation::close);
        }
        Span<Integer> data = ints(1).asReadOnly();
        refused(ErrorClass.BUFFER, "receive", () -> world.receive(data, previous, TAG), "data");
        refused(
                ErrorClass.BUFFER,
                "sendReceive",
                () -> world.sendReceive(ints(1), next, TAG, data, previous, TAG),
                "receive");
        expectWorking(world);
    }

    @Case
    void foreignByteOrder() {
        ByteOrder foreign =
                ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
        ByteBuffer bytes = ByteBuffer.allocateDirect(8).order(foreign);
        RuntimeException refusal = expectThrown(
                IllegalArgumentException.class, () -> world.send(Span.of(bytes.asDoubleBuffer()), next, TAG));
        expect(String.valueOf(refusal.getMessage()).contains("byte order"), "the message names the byte order");
        // Bytes have no order.
        world.sendReceive(Span.of(bytes.putLong(0, rank)), next, TAG, previous, TAG);
        expectEqual(bytes.getLong(0), (long) previous);
    }

    @Case
    void closedMemory() {
        Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 4);
        Span<Integer> stale = allocation.span().slice(1, 2);
        allocation.close();
        refusedSends(ErrorClass.BUFFER, stale, next, TAG, "closed");
        refusedReceives(ErrorClass.BUFFER, stale, previous, TAG, "closed");
        expectWorking(world);
    }

    @Case
    void overlappingSpans() {
        try (Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 8)) {
            int[] array = new int[8];
            ByteBuffer direct = ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder());
            refusedOverlap(Span.of(array), Span.of(IntBuffer.wrap(array)));
            refusedOverlap(allocation.span(), allocation.span());
            refusedOverlap(Span.of(direct).as(ElementType.INT), Span.of(direct).as(ElementType.INT));
        }
        expectWorking(world);
    }

    @Case
    void overlappingViewsOfNativeMemory() {
        need(Feature.NATIVE, "only C can tell the address of a buffer");
        try (Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 8)) {
            ByteBuffer direct = ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder());
            refusedOverlap(Span.of(direct).as(ElementType.INT), Span.of(direct.asIntBuffer()));
            refusedOverlap(allocation.span(), Span.of(allocation.buffer(0, 8).asIntBuffer()));
        }
        expectWorking(world);
    }

    @Case
    void messageThatIsNotWholeElements() {
        Request send = world.async().send(Span.of(new byte[5]), next, TAG);
        refused(ErrorClass.TYPE, "probe", () -> world.probe(ElementType.INT, previous, TAG), "int");
        refused(ErrorClass.TYPE, "receive", () -> world.receive(zeros(2), previous, TAG), "int");
        send.await();
        expectWorking(world);
    }

    @Case
    void messageToItselfThatIsNotWholeElements() {
        // The pages of the large span are never touched.
        try (Allocation<Integer> large = fixture.allocator.allocate(ElementType.INT, 1 << 29)) {
            for (Communicator own : List.of(world, mpi.self())) {
                for (Span<Integer> in : List.of(zeros(2), large.span())) {
                    Request send = own.async().send(Span.of(new byte[5]), own.rank(), TAG);
                    refused(ErrorClass.TYPE, "receive", () -> own.receive(in, own.rank(), TAG), "int");
                    send.await();
                    Request receive = own.async().receive(in, own.rank(), TAG);
                    own.send(Span.of(new byte[5]), own.rank(), TAG, SendMode.SYNCHRONOUS);
                    refused(ErrorClass.TYPE, "receive", receive::await, "int");
                }
                expectWorking(own);
            }
        }
    }

    @Case
    void bufferedSendBeyondItsLimit() {
        try (Allocation<Byte> huge = fixture.allocator.allocate(ElementType.BYTE, (256 << 20) + 1)) {
            refused(
                    ErrorClass.RESOURCE,
                    "send",
                    () -> world.send(huge.span(), next, TAG, SendMode.BUFFERED),
                    "256 MiB");
        }
        expectWorking(world);
    }

    private void refusedOverlap(Span<Integer> one, Span<Integer> other) {
        refused(
                ErrorClass.BUFFER,
                "sendReceive",
                () -> world.sendReceive(one.slice(0, 4), next, TAG, other.slice(3, 4), previous, TAG),
                "overlap",
                "send",
                "receive");
        refused(
                ErrorClass.BUFFER,
                "allReduce",
                () -> world.allReduce(one.slice(3, 4), other.slice(0, 4), Op.SUM),
                "overlap",
                "send",
                "receive");
    }

    private void refusedSends(ErrorClass kind, Span<?> data, int destination, int tag, Object... words) {
        for (SendMode mode : SendMode.values()) {
            refused(kind, "send", () -> world.send(data, destination, tag, mode), words);
            refused(kind, "send", () -> world.async().send(data, destination, tag, mode), words);
        }
        refused(kind, "sendReceive", () -> world.sendReceive(data, destination, tag, zeros(1), previous, TAG), words);
        refused(kind, "sendReceive", () -> world.sendReceive(data, destination, tag, previous, TAG), words);
    }

    private void refusedReceives(ErrorClass kind, Span<?> data, int source, int tag, Object... words) {
        refused(kind, "receive", () -> world.receive(data, source, tag), words);
        refused(kind, "receive", () -> world.async().receive(data, source, tag), words);
        refused(kind, "sendReceive", () -> world.sendReceive(ints(1), next, TAG, data, source, tag), words);
        refused(kind, "sendReceive", () -> world.sendReceive(data, next, TAG, source, tag), words);
    }

    private void refusedProbes(ErrorClass kind, int source, int tag, Object... words) {
        refused(kind, "probe", () -> world.probe(ElementType.INT, source, tag), words);
        refused(kind, "tryProbe", () -> world.tryProbe(ElementType.INT, source, tag), words);
    }
}
