package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectCollected;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;

/** Allocations, and memory that is closed or dropped while a request still uses it. */
final class MemoryCases extends Topic {
    /** One size that the C library would hand out again, and one that it would give back to the system. */
    private static final int[] COUNTS = {64, 300_000};

    MemoryCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void allocationIsZeroedAndAligned() {
        for (int count : new int[] {0, 1, 1000, 1000, 300_000}) {
            try (Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, count)) {
                expectEqual(contents(allocation.span()), new int[count]);
                ByteBuffer buffer = allocation.buffer(0, count);
                expect(count == 0 || buffer.alignmentOffset(0, 64) == 0, "the memory is aligned to 64 bytes");
                expectEqual(buffer.order(), ByteOrder.nativeOrder());
                buffer.asIntBuffer().put(message(count));
                expectEqual(contents(allocation.span()), message(count));
            }
        }
    }

    @Case
    void allocatorRefusesWhatCannotBe() {
        expectThrown(IllegalArgumentException.class, () -> fixture.allocator.allocate(ElementType.INT, -1));
        expectThrown(OutOfMemoryError.class, () -> fixture.allocator.allocate(ElementType.BYTE, Long.MAX_VALUE));
        expectThrown(OutOfMemoryError.class, () -> fixture.allocator.allocate(ElementType.LONG, (1L << 61) + 1));
        Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 4);
        Span<Integer> span = allocation.span();
        expectThrown(IndexOutOfBoundsException.class, () -> allocation.buffer(2, 3));
        expectThrown(IndexOutOfBoundsException.class, () -> allocation.buffer(-1, 1));
        allocation.close();
        allocation.close();
        expectThrown(IllegalStateException.class, () -> allocation.buffer(0, 1));
        expectThrown(IllegalStateException.class, () -> span.set(0, 1));
    }

    @Case
    void bufferOutlivesItsAllocation() {
        List<IntBuffer> views = new ArrayList<>();
        for (int count : COUNTS) {
            try (Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, count)) {
                views.add(allocation.buffer(0, count).asIntBuffer().put(0, message(count)));
            }
        }
        amongFreshMemory(() -> views.forEach(view -> expectEqual(contents(Span.of(view)), message(view.capacity()))));
    }

    @Case
    void pendingReceiveKeepsItsMemory() {
        List<Request> receives = abandon(data -> world.async().receive(data, previous, (int) data.count() % 1000));
        amongFreshMemory(() -> {
            for (int i = 0; i < receives.size(); i++) {
                int count = COUNTS[i % COUNTS.length];
                world.send(Span.of(message(count)), next, count % 1000);
                expectEqual(receives.get(i).await(), received(previous, count % 1000, count));
            }
        });
    }

    @Case
    void pendingSendKeepsItsMemory() {
        List<Request> sends = abandon(data -> world.async().send(data, next, TAG, SendMode.SYNCHRONOUS));
        amongFreshMemory(() -> expectMessages(sends.size()));
        sends.forEach(Request::await);
    }

    @Case
    void droppedSendKeepsItsMemory() {
        int messages = abandon(data -> world.async().send(data, next, TAG, SendMode.SYNCHRONOUS))
                .size();
        amongFreshMemory(() -> expectMessages(messages));
    }

    @Case
    void cancelledReceiveKeepsItsMemory() {
        List<Request> receives = abandon(data -> {
            Request receive = world.async().receive(data, previous, TAG);
            receive.cancel();
            return receive;
        });
        amongFreshMemory(() -> receives.forEach(receive -> expectEqual(receive.await(), Status.CANCELLED)));
    }

    @Case
    void completedRequestLetsGoOfItsMemory() {
        List<Request> requests = new ArrayList<>();
        WeakReference<int[]> array = exchangeThrough(new int[1000], requests);
        expectCollected("the array of completed requests", array);
        requests.forEach(Request::await);
    }

    private WeakReference<int[]> exchangeThrough(int[] array, List<Request> requests) {
        requests.add(world.async().receive(Span.of(array).slice(0, 500), previous, TAG));
        requests.add(world.async().send(Span.of(array).slice(500, 500), next, TAG));
        requests.forEach(Request::await);
        return new WeakReference<>(array);
    }

    /** Starts an operation on each kind and size of memory, and then closes or drops that memory. */
    private List<Request> abandon(Function<Span<Integer>, Request> start) {
        List<Request> requests = new ArrayList<>();
        for (Storage storage : List.of(
                Storage.ARRAY,
                Storage.DIRECT_VIEW,
                Storage.ALLOCATION,
                Storage.ALLOCATION_BUFFER,
                Storage.MISALIGNED_ALLOCATION)) {
            for (boolean close : new boolean[] {true, false}) {
                for (int count : COUNTS) {
                    List<Allocation<?>> owned = new ArrayList<>();
                    Span<Integer> data = storage.create(Element.INT, count, fixture.allocator, owned::add)
                            .writable()
                            .as(ElementType.INT);
                    Span.of(message(count)).copyTo(data);
                    requests.add(start.apply(data));
                    if (close) {
                        owned.forEach(Allocation::close);
                    }
                }
            }
        }
        return requests;
    }

    /** Collects garbage, and runs an action while new allocations occupy whatever has been freed too early. */
    private void amongFreshMemory(Runnable action) {
        expectCollected("garbage", new WeakReference<>(new Object()));
        world.barrier();
        List<Allocation<Integer>> fresh = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            fresh.add(fixture.allocator.allocate(ElementType.INT, COUNTS[i % COUNTS.length]));
        }
        action.run();
        world.barrier();
        for (Allocation<Integer> allocation : fresh) {
            try (allocation) {
                int[] found = contents(allocation.span());
                expect(Arrays.equals(found, new int[found.length]), "no request writes to other memory");
            }
        }
    }

    private void expectMessages(int messages) {
        for (int i = 0; i < messages; i++) {
            int[] found = new int[COUNTS[i % COUNTS.length]];
            world.receive(Span.of(found), previous, TAG);
            expect(Arrays.equals(found, message(found.length)), "message " + i + " is intact");
        }
    }

    private static int[] message(int count) {
        int[] values = new int[count];
        Arrays.setAll(values, i -> i + 1);
        return values;
    }

    private static int[] contents(Span<Integer> span) {
        int[] values = new int[(int) span.count()];
        span.copyTo(Span.of(values));
        return values;
    }
}
