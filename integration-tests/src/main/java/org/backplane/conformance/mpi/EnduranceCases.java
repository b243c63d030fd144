package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectCollected;
import static org.backplane.conformance.Expectations.expectEqual;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;
import org.backplane.mpi.SendMode;

/** Cases that make very many calls. Run them with no more ranks than cores. */
final class EnduranceCases extends Topic {
    private static final int CALLS = 1000;
    private static final int ROUNDS = 1000;

    EnduranceCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void duplicateAndClose() {
        for (int cycle = 0; cycle < 100_000; cycle++) {
            world.duplicate().close();
        }
        try (Communicator last = world.duplicate()) {
            expectWorking(last);
        }
    }

    @Case
    void bufferedSendsGiveBackTheirRoom() {
        try (Allocation<Byte> allocation = fixture.allocator.allocate(ElementType.BYTE, 1 << 20)) {
            for (int mebibytes = 0; mebibytes < 300; mebibytes++) {
                world.send(allocation.span(), next, TAG, SendMode.BUFFERED);
                expectEqual(world.receive(allocation.span(), previous, TAG), received(previous, TAG, 1 << 20));
            }
        }
    }

    @Case
    void droppedRequestsDoNotPileUp() {
        WeakReference<int[]> first = sendAndDrop(new int[1]);
        for (int i = 0; i < 20_000; i++) {
            sendAndDrop(new int[1]);
        }
        expectCollected("the array of the first dropped request", first);
    }

    @Case
    void blockingCallsAllocateNothing() {
        List<Allocation<?>> owned = new ArrayList<>();
        Blocks blocks = Blocks.balanced(8L * size, size);
        for (Storage storage : List.of(Storage.ARRAY, Storage.DIRECT_BYTES, Storage.ALLOCATION)) {
            Span<Object> send = storage.create(Element.DOUBLE, 8, fixture.allocator, owned::add)
                    .writable();
            Span<Object> receive = storage.create(Element.DOUBLE, 8 * size, fixture.allocator, owned::add)
                    .writable();
            expectNoAllocation("send and receive on " + storage, () -> {
                if (rank % 2 == 1) {
                    world.receive(receive, rank - 1, TAG);
                    world.send(send, rank - 1, TAG);
                } else if (rank + 1 < size) {
                    world.send(send, rank + 1, TAG);
                    world.receive(receive, rank + 1, TAG);
                }
            });
            expectNoAllocation(
                    "sendReceive on " + storage, () -> world.sendReceive(send, next, TAG, receive, previous, TAG));
            expectNoAllocation("broadcast on " + storage, () -> world.broadcast(send, 0));
            expectNoAllocation("allReduce on " + storage, () -> world.allReduce(send, receive, Op.SUM));
            expectNoAllocation("allGather of blocks on " + storage, () -> world.allGather(send, receive, blocks));
            expectNoAllocation("allToAll in place on " + storage, () -> world.allToAll(receive));
        }
        expectNoAllocation("barrier", world::barrier);
        expectNoAllocation("allReduce of a double", () -> world.allReduce(1.0, Op.SUM));
        owned.forEach(Allocation::close);
    }

    private WeakReference<int[]> sendAndDrop(int[] array) {
        world.async().send(Span.of(array), next, TAG);
        world.receive(zeros(1), previous, TAG);
        return new WeakReference<>(array);
    }

    /** Repeats a call until, once it is warm, a round of calls allocates nothing on any rank. */
    private void expectNoAllocation(String what, Runnable call) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        expect(threads.isThreadAllocatedMemoryEnabled(), "the JVM counts allocated bytes");
        long bytes = -1;
        for (int round = 0; round < ROUNDS && bytes != 0; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < CALLS; i++) {
                call.run();
            }
            bytes = world.allReduce(threads.getCurrentThreadAllocatedBytes() - before, Op.MAX);
        }
        expect(bytes == 0, what + " allocates nothing, but " + CALLS + " warm calls took " + bytes + " bytes");
    }
}
