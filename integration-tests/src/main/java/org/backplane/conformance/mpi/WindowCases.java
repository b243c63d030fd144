package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.eventually;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Access;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.AsyncAccess;
import org.backplane.mpi.Attribute;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.Group;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.Window;
import org.backplane.mpi.WindowOp;

/** The epochs and verbs of windows. */
final class WindowCases extends WindowTopic {
    private static final int COUNT = 8;

    WindowCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyTypeMovesAndAccumulates() {
        needWindows();
        int most = 1 << 16;
        try (Allocation<Byte> memory = fixture.allocator.allocate(ElementType.BYTE, most);
                Window<Byte> allocated = world.allocateWindow(ElementType.BYTE, most);
                Window<Byte> given = world.window(memory.span())) {
            for (Window<Byte> window : List.of(allocated, given)) {
                try (LockEpoch<Byte> lock = window.lock(next, LockMode.SHARED)) {
                    for (Element element : Element.values()) {
                        boolean lacking = window == given && element == Element.INDEXED_SHORT && isOpenMpi("");
                        for (int count : lacking ? List.<Integer>of() : List.of(3, most / 4 / element.bytes() - 1)) {
                            exchange(lock, element, count);
                        }
                    }
                }
            }
        }
    }

    private void exchange(LockEpoch<?> lock, Element element, int count) {
        Random random = new Random(count);
        List<Span<Object>> spans = Stream.generate(() -> Span.allocate(element.type(), count))
                .limit(5)
                .toList();
        long[] first = random.longs(count).map(element::valueOf).toArray();
        long[] second = random.longs(count).map(element::valueOf).toArray();
        element.write(first, spans.get(0));
        element.write(second, spans.get(1));
        Access<Object> any = lock.untyped();
        any.put(spans.get(0), next, 16);
        lock.flush();
        any.getAccumulate(spans.get(1), spans.get(2), next, 16, WindowOp.REPLACE);
        lock.async()
                .untyped()
                .getAccumulate(spans.get(3), spans.get(3), next, 16, WindowOp.NO_OP)
                .await();
        any.accumulate(spans.get(0), next, 16, WindowOp.REPLACE);
        lock.flush();
        any.get(spans.get(4), next, 16);
        lock.flushLocal();
        List<long[]> expected = List.of(first, second, first);
        for (int i = 0; i < expected.size(); i++) {
            expect(
                    Arrays.equals(element.read(spans.get(2 + i)), expected.get(i)),
                    "result " + i + " has the " + count + " elements of " + element);
        }
        if (element.isIndexed()) {
            any.accumulate(spans.get(1), next, 16, Op.MAX_LOCATION);
            lock.flush();
            any.get(spans.get(4), next, 16);
            lock.flush();
            for (int i : new int[] {0, 1, count - 1}) {
                double most = Math.max(valueAt(spans.get(0), i), valueAt(spans.get(1), i));
                expectEqual(List.of(element, valueAt(spans.get(4), i)), List.of(element, most));
            }
        }
    }

    private static double valueAt(Span<Object> pairs, int index) {
        return ((Number) ((Indexed<?>) pairs.get(index)).value()).doubleValue();
    }

    @Case
    void everyReductionAccumulatesAsItReduces() {
        needWindows();
        try (Window<Integer> window = world.allocateWindow(ElementType.INT, 3);
                FenceEpoch<Integer> epoch = window.fence()) {
            for (Op op : Stream.of(Op.values()).filter(Element.INT::allows).toList()) {
                Span<Integer> own = ints(rank + 2, rank % 2 == 0 ? -6 : 5, rank % 2);
                Span<Integer> reduced = zeros(3);
                Span<Integer> found = zeros(3);
                world.allReduce(own, reduced, op);
                epoch.put(own, rank == 0 ? 0 : Mpi.NO_RANK, 0);
                epoch.fence();
                epoch.accumulate(own, rank == 0 ? Mpi.NO_RANK : 0, 0, op);
                epoch.fence();
                epoch.get(found, 0, 0);
                epoch.fence();
                expectEqual(List.of(op, Arrays.toString(values(found))), List.of(op, Arrays.toString(values(reduced))));
            }
        }
    }

    @Case
    void atomicsHandOutEachTicketOnce() {
        onEachKind(window -> {
            int[] tickets = new int[2];
            int[] winner = new int[1];
            int[] before = new int[2];
            try (LockEpoch<Integer> lock = window.lockAll()) {
                lock.fetchAndOp(ints(1), Span.of(tickets).slice(0, 1), 0, 0, Op.SUM);
                lock.fetchAndOp(ints(1), Span.of(tickets).slice(1, 1), 0, 0, Op.SUM);
                lock.compareAndSwap(ints(rank + 1), ints(0), Span.of(winner), 0, 1);
                lock.getAccumulate(ints(3, 4), Span.of(before), next, 2, Op.MAX);
                lock.flush(0);
                expectEqual(world.allReduce(winner[0] == 0 ? 1 : 0, Op.SUM), 1);
            }
            int[] all = new int[2 * size];
            world.allGather(Span.of(tickets), Span.of(all));
            Arrays.sort(all);
            expectEqual(all, IntStream.range(0, 2 * size).toArray());
            expectEqual(before, new int[2]);
            window.sync();
            expectEqual(values(window.span().slice(2, 2)), new int[] {3, 4});
        });
    }

    @Case
    void longsAreComparedAndSwapped() {
        onEachKind(window -> {
            try (LockEpoch<Integer> lock = window.lockAll()) {
                swap(lock, next, 8);
                lock.flush();
                try {
                    swap(lock, rank, 16);
                } catch (MpiException refusal) {
                    expect(
                            isOpenMpi("4") && refusal.errorClass() == ErrorClass.UNSUPPORTED,
                            refusal + " is that of Open MPI 4");
                }
            }
        });
    }

    private static void swap(LockEpoch<?> lock, int target, long index) {
        long[] found = new long[3];
        Span<Long> results = Span.of(found);
        Span<Long> wide = Span.of(new long[] {1L << 40, 0, 7});
        lock.untyped().compareAndSwap(wide.slice(0, 1), wide.slice(1, 1), results.slice(0, 1), target, index);
        lock.untyped().compareAndSwap(wide.slice(2, 1), wide.slice(1, 1), results.slice(1, 1), target, index);
        lock.untyped().fetchAndOp(wide.slice(2, 1), results.slice(2, 1), target, index, Op.SUM);
        lock.flush(target);
        expectEqual(found, new long[] {0, 1L << 40, 1L << 40});
    }

    @Case
    void anExclusiveLockKeepsOthersOut() {
        onEachKind(window -> {
            int[] counter = new int[1];
            for (int i = 0; i < 5; i++) {
                try (LockEpoch<Integer> lock = window.lock(0, LockMode.EXCLUSIVE)) {
                    lock.get(Span.of(counter), 0, 3);
                    lock.flushLocal(0);
                    lock.put(ints(counter[0] + 1), 0, 3);
                }
            }
            world.barrier();
            try (LockEpoch<Integer> own = window.lock(rank, LockMode.SHARED, Assertion.NO_CHECK)) {
                expectEqual(window.span().get(3), rank == 0 ? 5 * size : 0);
            }
        });
    }

    @Case
    void postAndStartPairNeighbours() {
        onEachKind(window -> {
            window.span().set(1, rank + 50);
            int[] found = new int[1];
            try (Exposure exposure = window.post(Group.of(previous))) {
                expect(!exposure.test() || size > 1, "an exposure lasts until its origin has been");
                try (Epoch<Integer> epoch = window.start(Group.of(next))) {
                    epoch.put(ints(rank + 1), next, 0);
                    epoch.get(Span.of(found), next, 1);
                }
                expectEqual(found[0], next + 50);
                eventually("the end of the exposure", exposure::test);
                expect(exposure.test(), "an exposure stays over");
                expectEqual(window.span().get(0), previous + 1);
            }
            try (Exposure exposure = window.post(world.group(), Assertion.NO_STORE);
                    Epoch<Integer> epoch = window.start(world.group())) {
                epoch.accumulate(ints(1), 0, 2, Op.SUM);
            }
            expectEqual(window.span().get(2), rank == 0 ? size : 0);
            try (Exposure exposure = window.post(Group.EMPTY);
                    Epoch<Integer> epoch = window.start(Group.EMPTY)) {
                epoch.put(ints(1), Mpi.NO_RANK, 0);
            }
        });
    }

    @Case
    void postsWaitForTheEpochThatNamesTheirRank() {
        onEachKind(window -> {
            Group origins = Group.of(rank).union(Group.of(previous));
            try (Exposure exposure = window.post(origins)) {
                // Both posts are here by now, and each epoch must take only its own.
                world.barrier();
                window.start(Group.EMPTY).close();
                for (int target : processes(Group.of(next).union(Group.of(rank)))) {
                    try (Epoch<Integer> epoch = window.start(Group.of(target))) {
                        epoch.accumulate(ints(1), target, 0, Op.SUM);
                    }
                }
            }
            expectEqual(window.span().get(0), origins.size());
        });
    }

    @Case
    void fencesTakeAssertionsAndCanBeLeft() {
        onEachKind(window -> {
            FenceEpoch<Integer> epoch = window.fence(Assertion.NO_PRECEDE);
            epoch.put(ints(rank + 1), next, 0);
            epoch.fence(Assertion.NO_STORE);
            // A result that lands in the window is there for the next reader.
            epoch.get(window.span().slice(1, 1), next, 0);
            epoch.fence();
            int[] found = new int[1];
            epoch.get(Span.of(found), next, 1);
            epoch.fence(Assertion.NO_PUT);
            expectEqual(found[0], next + 1);
            epoch.leave();
            try (LockEpoch<Integer> lock = window.lock(next, LockMode.EXCLUSIVE)) {
                lock.put(ints(9), next, 2);
            }
            world.barrier();
            window.fence(Assertion.NO_PRECEDE, Assertion.NO_SUCCEED).leave();
            expectEqual(window.span().get(2), 9);
            window.fence().leave();
        });
    }

    @Case
    void requestsCompleteOnTheirOwnOrWithTheEpoch() {
        onEachKind(window -> {
            int[] found = new int[4];
            Request dropped;
            try (LockEpoch<Integer> lock = window.lockAll()) {
                AsyncAccess<Integer> async = lock.async();
                Request.awaitAll(async.put(ints(1, 2), next, 0), async.put(ints(), Mpi.NO_RANK, 0));
                lock.flush(next);
                async.accumulate(ints(10, 10), next, 0, Op.SUM).await();
                Request fetching =
                        async.getAccumulate(ints(2, 2), Span.of(found).slice(0, 2), next, 0, Op.PRODUCT);
                fetching.cancel();
                expectEqual(fetching.await(), received(next, 0, 2));
                expectEqual(found, new int[] {11, 12, 0, 0});
                lock.flush();
                dropped = async.untyped().get(Span.of(found).slice(2, 2), next, 0);
            }
            expectEqual(found, new int[] {11, 12, 22, 24});
            expect(dropped.test().isPresent(), "the epoch has completed its request");
        });
    }

    @Case
    void layoutsSelectOnBothSides() {
        onEachKind(window -> {
            Layout<Integer> alternate = Layout.of(ElementType.INT).vector(3, 1, 2);
            int[] found = new int[5];
            int[] fetched = new int[3];
            try (LockEpoch<Integer> lock = window.lock(next, LockMode.EXCLUSIVE)) {
                lock.through(alternate).put(ints(1, 2, 3), next, 1);
                lock.flush();
                lock.through(alternate).accumulate(ints(10, 0, 20, 0, 30).select(alternate), next, 1, Op.SUM);
                lock.through(alternate).getAccumulate(ints(1, 1, 1), Span.of(fetched), next, 1, Op.SUM);
                lock.flush();
                expectEqual(fetched, new int[] {11, 22, 33});
                AsyncAccess<Integer> async = lock.async().through(alternate);
                async.get(Span.of(fetched), next, 1).await();
                expectEqual(fetched, new int[] {12, 23, 34});
                async.put(ints(1, 2, 3), next, 1).await();
                lock.flush();
                async.accumulate(ints(10, 20, 30), next, 1, Op.SUM).await();
                async.getAccumulate(ints(1, 1, 1), Span.of(fetched), next, 1, Op.SUM)
                        .await();
                lock.flush();
                lock.through(alternate).get(Span.of(found).select(alternate), next, 1);
            }
            expectEqual(fetched, new int[] {11, 22, 33});
            expectEqual(found, new int[] {12, 0, 23, 0, 34});
            world.barrier();
            window.sync();
            expectEqual(values(window.span()), new int[] {0, 12, 0, 23, 0, 34, 0, 0});
        });
    }

    @Case
    void aRankThatPollsItsMemorySeesAWrite() {
        onEachKind(window -> {
            Background<Boolean> writer = Background.run(() -> {
                try (LockEpoch<Integer> lock = window.lock(next, LockMode.SHARED)) {
                    lock.put(ints(7), next, 0);
                }
            });
            window.span().set(1, 8);
            eventually("the write", () -> {
                window.sync();
                return window.span().get(0) == 7 && writer.isDone();
            });
            writer.await();
            expectEqual(values(window.span().slice(0, 2)), new int[] {7, 8});
        });
    }

    @Case
    void threadsShareAnEpoch() {
        needWindows();
        try (Window<Integer> window = world.allocateWindow(ElementType.INT, 1)) {
            try (LockEpoch<Integer> lock = window.lockAll()) {
                List<Background<Boolean>> threads = IntStream.range(0, 3)
                        .mapToObj(thread -> Background.run(() -> {
                            for (int i = 0; i < 50; i++) {
                                lock.accumulate(ints(1), next, 0, Op.SUM);
                            }
                            lock.flush();
                        }))
                        .toList();
                threads.forEach(Background::await);
            }
            world.barrier();
            window.sync();
            expectEqual(window.span().get(0), 150);
        }
    }

    @Case
    void namesHintsAndAttributes() {
        needWindows();
        List<String> closed = new ArrayList<>();
        Attribute<String> key = Attribute.<String>named("note").onClose(closed::add);
        try (Window<Integer> window =
                world.allocateWindow(ElementType.INT, rank + 1, Map.of("no_locks", "true", "same_size", "true"))) {
            window.setName("halo");
            expectEqual(window.name(), "halo");
            // A library may drop a hint, but reports no other value for it.
            expectEqual(window.hints().getOrDefault("no_locks", "true"), "true");
            window.setHints(Map.of());
            window.setHints(Map.of("unheard_of", "x"));
            window.attributes().set(key, "kept");
            expectEqual(window.attributes().get(key), Optional.of("kept"));
            refused(ErrorClass.RANK, "count", () -> window.count(size), "'halo'");
        }
        expectEqual(closed, List.of("kept"));
    }

    /** Runs a body on a window of {@link #COUNT} zeros that is allocated, shared, over native memory, over an array. */
    private void onEachKind(Consumer<Window<Integer>> body) {
        needWindows();
        try (Allocation<Integer> memory = fixture.allocator.allocate(ElementType.INT, COUNT)) {
            List<Supplier<Window<Integer>>> kinds = List.of(
                    () -> world.allocateWindow(ElementType.INT, COUNT),
                    () -> world.sharedWindow(ElementType.INT, COUNT),
                    () -> world.window(memory.span()),
                    () -> world.window(zeros(COUNT)));
            for (Supplier<Window<Integer>> kind : kinds) {
                try (Window<Integer> window = kind.get()) {
                    body.accept(window);
                }
            }
        }
    }

    private boolean isOpenMpi(String version) {
        return mpi.libraryVersion().startsWith("Open MPI v" + version);
    }
}
