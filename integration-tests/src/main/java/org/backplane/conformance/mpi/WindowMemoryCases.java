package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DynamicWindow;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.Group;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Op;
import org.backplane.mpi.SharedWindow;
import org.backplane.mpi.Window;

/** The kinds of memory that a window can have, and how long each lives. */
final class WindowMemoryCases extends WindowTopic {
    WindowMemoryCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyKindOfSpanCanBeAWindowAndAnOrigin() {
        needWindows();
        List<Allocation<?>> owned = new ArrayList<>();
        for (Storage storage : Storage.values()) {
            int count = storage.ordinal() % 2 == 0 ? 3 : 5000;
            Span<Integer> memory = make(storage, 2 * count + 2, owned);
            Span<Integer> data = make(storage, count + 1, owned).slice(1, count);
            Span<Integer> result = make(storage, count + 2, owned);
            series(rank, count).copyTo(data);
            try (Window<Integer> window = world.window(memory.slice(1, 2L * count))) {
                series(-rank - 1, count).copyTo(window.span().slice(count, count));
                try (FenceEpoch<Integer> epoch = window.fence()) {
                    epoch.put(data.asReadOnly(), next, 0);
                    epoch.get(result.slice(1, count), next, count);
                }
                expectEqual(values(memory.slice(1, count)), values(series(previous, count)));
                expectEqual(values(result.slice(1, count)), values(series(-next - 1, count)));
                expectEqual(
                        List.of(memory.get(0), memory.get(2L * count + 1), result.get(0), result.get(count + 1)),
                        List.of(0, 0, 0, 0));
            }
        }
        owned.forEach(Allocation::close);
    }

    @Case
    void windowsOfEveryKindOfCommunicator() {
        needWindows();
        for (Communicator communicator : fixture.communicators()) {
            int own = communicator.rank();
            int after = (own + 1) % communicator.size();
            for (boolean allocated : List.of(true, false)) {
                try (Window<Integer> window = allocated
                        ? communicator.allocateWindow(ElementType.INT, own + 1)
                        : communicator.window(zeros(own + 1))) {
                    expectEqual(window.group(), communicator.group());
                    expectEqual(List.of(window.rank(), window.size()), List.of(own, communicator.size()));
                    expectEqual(window.count(after), after + 1L);
                    try (FenceEpoch<Integer> epoch = window.fence()) {
                        epoch.put(ints(after + 10), after, after);
                    }
                    expectEqual(window.span().get(own), own + 10);
                }
            }
        }
    }

    @Case
    void windowsMayOverlap() {
        needWindows();
        try (Allocation<Integer> memory = fixture.allocator.allocate(ElementType.INT, 5000);
                Window<Integer> whole = world.window(memory.span());
                Window<Integer> part = world.window(memory.span().slice(3001, 2))) {
            try (FenceEpoch<Integer> epoch = part.fence()) {
                epoch.put(ints(1, 2), next, 0);
            }
            int[] found = new int[4];
            try (FenceEpoch<Integer> epoch = whole.fence()) {
                epoch.get(Span.of(found), next, 3000);
            }
            expectEqual(found, new int[] {0, 1, 2, 0});
        }
    }

    @Case
    void sharedMemoryIsReachedDirectly() {
        needWindows();
        Span<Double> theirs;
        try (Communicator host = world.splitShared();
                SharedWindow<Double> window =
                        host.sharedWindow(ElementType.DOUBLE, host.rank() == 1 ? 0 : 3 + host.rank())) {
            theirs = window.span(0);
            expectEqual(theirs.count(), 3L);
            expectEqual(window.span(host.rank()).count(), window.count(host.rank()));
            if (host.rank() == host.size() - 1) {
                theirs.set(2, 1.5);
            }
            window.sync();
            host.barrier();
            window.sync();
            expectEqual(List.of(theirs.get(0), theirs.get(2)), List.of(0.0, 1.5));
        }
        expectThrown(IllegalStateException.class, () -> theirs.get(0));
        refused(ErrorClass.BUFFER, "send", () -> world.send(theirs, next, TAG), "closed");
    }

    @Case
    void attachedSpansAreReachedByAddress() {
        needWindows();
        try (Allocation<Long> pool = fixture.allocator.allocate(ElementType.LONG, 200);
                DynamicWindow window = world.dynamicWindow()) {
            long[] own = new long[100];
            long[] theirs = new long[own.length];
            long[] found = new long[1];
            try (LockEpoch<Object> lock = window.lockAll()) {
                for (int half = 0; half < 2; half++) {
                    for (int i = half; i < own.length; i += 2) {
                        own[i] = window.attach(pool.span().slice(2L * i, 2));
                    }
                    world.sendReceive(Span.of(own), previous, TAG, Span.of(theirs), next, TAG);
                    lock.put(Span.of(new long[] {rank + 1}), next, theirs[98 + half] + Long.BYTES);
                    lock.flush();
                }
                lock.fetchAndOp(Span.of(new long[] {5}), Span.of(found), next, theirs[99] + Long.BYTES, Op.SUM);
            }
            expectEqual(found[0], rank + 1L);
            try (FenceEpoch<Object> epoch = window.fence()) {
                epoch.put(Span.of(new long[] {3, 4}), next, theirs[0]);
            }
            Span<Long> memory = pool.span();
            expectEqual(
                    List.of(memory.get(1), memory.get(197), memory.get(199)),
                    List.of(4L, previous + 1L, previous + 6L));
            Arrays.stream(own).forEach(window::detach);
            long whole = window.attach(memory);
            world.sendReceive(Span.of(new long[] {whole}), previous, TAG, Span.of(theirs), next, TAG);
            try (Exposure exposure = window.post(Group.of(previous));
                    Epoch<Object> epoch = window.start(Group.of(next))) {
                epoch.get(Span.of(own), next, theirs[0]);
            }
            expectEqual(Arrays.copyOf(own, 3), new long[] {3, 4, 0});
        }
    }

    @Case
    void aLockCompletesLongRunsOfCopiesOnItsOwn() {
        needWindows();
        int count = 1 << 18;
        // No array of booleans is ever pinned, so each operation has a copy.
        boolean[] first = new boolean[count];
        boolean[] ones = new boolean[count];
        Arrays.fill(ones, true);
        try (Window<Boolean> window = world.allocateWindow(ElementType.BOOLEAN, 2L * count);
                LockEpoch<Boolean> lock = window.lock(next, LockMode.SHARED)) {
            lock.put(Span.of(ones), next, 0);
            lock.flush();
            lock.get(Span.of(first), next, 0);
            for (int i = 0; i < 70; i++) {
                lock.put(Span.of(ones), next, count);
            }
            expectEqual(first, ones);
        }
    }

    @Case
    void aWindowOutlivesItsCommunicatorAndKeepsItsMemory() {
        needWindows();
        Window<Integer> window;
        try (Communicator copy = world.duplicate();
                Allocation<Integer> memory = fixture.allocator.allocate(ElementType.INT, 1 << 20)) {
            window = copy.window(memory.span());
        }
        int[] found = new int[1];
        try (window;
                LockEpoch<Integer> lock = window.lock(next, LockMode.EXCLUSIVE)) {
            try (Allocation<Integer> data = fixture.allocator.allocate(ElementType.INT, 1 << 20)) {
                data.span().set(77, 5);
                lock.put(data.span(), next, 0);
            }
            lock.flush();
            lock.async().get(Span.of(found), next, 77).await();
        }
        expectEqual(found[0], 5);
    }

    /** A library gives the second communicator the number that the first has had. */
    @Case
    void windowsOfSuccessiveCommunicatorsStayApart() {
        needWindows();
        try (Window<Integer> first = ofAClosedCommunicator();
                Window<Integer> second = ofAClosedCommunicator()) {
            try (LockEpoch<Integer> lock = first.lock(next, LockMode.EXCLUSIVE)) {
                lock.put(ints(1), next, 0);
            }
            world.barrier();
            first.sync();
            expectEqual(List.of(first.span().get(0), second.span().get(0)), List.of(1, 0));
        }
    }

    private Window<Integer> ofAClosedCommunicator() {
        try (Communicator copy = world.duplicate()) {
            return copy.window(zeros(1));
        }
    }

    private Span<Integer> make(Storage storage, int count, List<Allocation<?>> owned) {
        return storage.create(Element.INT, count, fixture.allocatorFor(storage), owned::add)
                .writable()
                .as(ElementType.INT);
    }

    private static Span<Integer> series(int seed, int count) {
        return Span.of(
                IntStream.range(1, count + 1).map(i -> 100_000 * seed + i).toArray());
    }
}
