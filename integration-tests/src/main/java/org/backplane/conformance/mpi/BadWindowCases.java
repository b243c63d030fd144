package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Access;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.AsyncAccess;
import org.backplane.mpi.DynamicWindow;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.Group;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.Window;
import org.backplane.mpi.WindowOp;

/** What windows refuse, after which each goes on working. */
final class BadWindowCases extends WindowTopic {
    BadWindowCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void aProviderWithoutWindowsSaysSo() {
        assume(!mpi.features().contains(Feature.WINDOWS), "this provider has windows");
        refused(ErrorClass.UNSUPPORTED, "window", () -> world.window(zeros(1)), "windows");
        refused(ErrorClass.UNSUPPORTED, "allocateWindow", () -> world.allocateWindow(ElementType.INT, 1), "windows");
        refused(ErrorClass.UNSUPPORTED, "sharedWindow", () -> world.sharedWindow(ElementType.INT, 1), "windows");
        refused(ErrorClass.UNSUPPORTED, "dynamicWindow", world::dynamicWindow, "windows");
    }

    @Case
    void unfitMemory() {
        needWindows();
        Allocation<Integer> gone = fixture.allocator.allocate(ElementType.INT, 1);
        gone.close();
        refused(ErrorClass.BUFFER, "window", () -> world.window(gone.span()), "closed");
        refused(ErrorClass.BUFFER, "window", () -> world.window(zeros(1).asReadOnly()), "read-only");
        refused(ErrorClass.COUNT, "allocateWindow", () -> world.allocateWindow(ElementType.INT, -1), -1);
        refused(ErrorClass.COUNT, "sharedWindow", () -> world.sharedWindow(ElementType.INT, Long.MAX_VALUE), "use 0");
        refused(
                ErrorClass.RESOURCE,
                "allocateWindow",
                () -> world.allocateWindow(ElementType.INT, 1L << 50),
                "refused");
        refused(
                ErrorClass.RESOURCE,
                "allocateWindow",
                () -> world.allocateWindow(ElementType.INT, rank == 0 ? 1L << 50 : 1),
                "rank 0");
        refused(ErrorClass.ARGUMENT, "dynamicWindow", () -> world.dynamicWindow(Map.of("", "x")), "empty");
        try (Window<Integer> empty = world.window(zeros(0));
                FenceEpoch<Integer> epoch = empty.fence()) {
            epoch.put(ints(), next, 0);
            refused(ErrorClass.RANGE, "put", () -> epoch.put(ints(1), next, 0), "0 elements");
        }
        expectWorking(world);
    }

    @Case
    void tooLittleSharedMemory() {
        needWindows();
        needRanks(2);
        long bytes = new File("/dev/shm").getTotalSpace();
        assume(bytes > 0 && bytes <= 256 << 20, "it needs a /dev/shm of at most 256 MiB, as in a container");
        refused(ErrorClass.RESOURCE, "sharedWindow", () -> world.sharedWindow(ElementType.BYTE, bytes), "/dev/shm");
        long last = bytes / Integer.BYTES - 1;
        try (Window<Integer> window = world.allocateWindow(ElementType.INT, last + 1)) {
            try (FenceEpoch<Integer> epoch = window.fence()) {
                epoch.accumulate(ints(rank + 1), next, last, Op.SUM);
            }
            expectEqual(values(window.span().slice(last - 1, 2)), new int[] {0, previous + 1});
        }
    }

    @Case
    void accessOutsideTheWindow() {
        on(window -> {
            long count = next + 4L;
            Layout<Integer> apart = Layout.of(ElementType.INT).vector(2, 1, 3);
            try (LockEpoch<Integer> lock = window.lockAll()) {
                for (long index : new long[] {-1, count - 1, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE}) {
                    refused(
                            ErrorClass.RANGE,
                            "put",
                            () -> lock.put(ints(1, 2), next, index),
                            index,
                            count + " elements");
                }
                refused(ErrorClass.RANGE, "get", () -> lock.async().get(zeros(1), next, count), "rank " + next);
                refused(ErrorClass.RANGE, "put", () -> lock.untyped().put(ints(1), next, 4 * count - 3), "bytes");
                refused(
                        ErrorClass.RANGE,
                        "accumulate",
                        () -> lock.untyped().accumulate(ints(1), next, 2, Op.SUM),
                        "aligned");
                refused(ErrorClass.RANGE, "put", () -> lock.through(apart).put(ints(1, 2), next, count - 3), "layout");
                refused(
                        ErrorClass.RANGE,
                        "put",
                        () -> lock.through(apart.shifted(-4)).put(ints(1, 2), next, 0),
                        "layout");
                refused(ErrorClass.RANK, "put", () -> lock.put(ints(1), size, 0), "target " + size);
                refused(ErrorClass.RANK, "flush", () -> lock.flush(-1), "target -1");
            }
            refused(ErrorClass.RANK, "lock", () -> window.lock(size, LockMode.SHARED), "target " + size);
            refused(ErrorClass.GROUP, "start", () -> window.start(Group.of(size)), "outside");
            refused(ErrorClass.GROUP, "post", () -> window.post(Group.of(size)), "outside");
        });
    }

    @Case
    void unfitOperands() {
        on(window -> {
            Span<Integer> one = zeros(1);
            Span<Double> real = Span.of(new double[3]);
            Layout<Byte> mixed =
                    Layout.struct(new Layout.Field(0, ElementType.BYTE), new Layout.Field(1, ElementType.BOOLEAN));
            try (LockEpoch<Integer> lock = window.lock(next, LockMode.SHARED)) {
                Access<Object> any = lock.untyped();
                refused(ErrorClass.BUFFER, "get", () -> lock.get(one.asReadOnly(), next, 0), "read-only");
                refused(ErrorClass.OP, "accumulate", () -> lock.accumulate(one, next, 0, WindowOp.NO_OP), "only reads");
                refused(
                        ErrorClass.OP,
                        "accumulate",
                        () -> lock.accumulate(one, next, 0, Op.MIN_LOCATION),
                        "not defined");
                refused(ErrorClass.BUFFER, "fetchAndOp", () -> lock.fetchAndOp(one, one, next, 0, Op.SUM), "overlaps");
                refused(
                        ErrorClass.COUNT,
                        "fetchAndOp",
                        () -> lock.fetchAndOp(zeros(2), zeros(2), next, 0, Op.SUM),
                        "one element");
                refused(
                        ErrorClass.COUNT,
                        "getAccumulate",
                        () -> lock.getAccumulate(one, zeros(2), next, 0, Op.SUM),
                        "match");
                refused(
                        ErrorClass.TYPE,
                        "compareAndSwap",
                        () -> any.compareAndSwap(real.slice(0, 1), real.slice(1, 1), real.slice(2, 1), next, 0),
                        "integer");
                refused(ErrorClass.TYPE, "put", () -> any.through(mixed).put(zeros(2), next, 0), "match");
                refused(
                        ErrorClass.TYPE,
                        "accumulate",
                        () -> any.through(mixed).accumulate(Span.of(new byte[2]), next, 0, Op.SUM),
                        "one type");
                Allocation<Integer> gone = fixture.allocator.allocate(ElementType.INT, 1);
                lock.put(gone.span(), next, 1);
                gone.close();
                refused(ErrorClass.BUFFER, "put", () -> lock.put(gone.span(), next, 1), "closed");
            }
        });
    }

    @Case
    void accessOutsideTheEpoch() {
        on(window -> {
            LockEpoch<Integer> lock = window.lock(rank, LockMode.SHARED);
            AsyncAccess<Integer> async = lock.async();
            if (size > 1) {
                refused(ErrorClass.EPOCH, "put", () -> lock.put(ints(1), next, 0), "not cover target " + next);
                refused(ErrorClass.EPOCH, "flush", () -> lock.flush(next), "not cover");
            }
            lock.close();
            lock.close();
            refused(ErrorClass.EPOCH, "put", () -> lock.put(ints(1), rank, 0), "closed");
            refused(ErrorClass.EPOCH, "get", () -> async.get(zeros(1), rank, 0), "closed");
            refused(ErrorClass.EPOCH, "flush", lock::flush, "closed");
            try (Epoch<Integer> nobody = window.start(Group.EMPTY)) {
                refused(ErrorClass.EPOCH, "get", () -> nobody.get(zeros(1), next, 0), "not cover");
            }
            refused(ErrorClass.EPOCH, "start", () -> window.start(Group.of(rank)), "itself");
            world.barrier();
            try (FenceEpoch<Integer> epoch = window.fence(Assertion.NO_SUCCEED)) {
                refused(ErrorClass.EPOCH, "put", () -> epoch.put(ints(0), next, 0), "NO_SUCCEED");
                epoch.fence();
                epoch.put(ints(0), next, 0);
                refused(ErrorClass.EPOCH, "leave", epoch::leave, "has started");
                refused(ErrorClass.EPOCH, "fence", () -> epoch.fence(Assertion.NO_PRECEDE), "NO_PRECEDE");
                refused(ErrorClass.ARGUMENT, "fence", () -> epoch.fence(Assertion.NO_CHECK), "NO_CHECK");
            }
        });
    }

    @Case
    void conflictingEpochs() {
        on(window -> {
            Map<String, Runnable> access = Map.of(
                    "fence", window::fence,
                    "start", () -> window.start(Group.EMPTY),
                    "lock", () -> window.lock(rank, LockMode.SHARED),
                    "lockAll", window::lockAll,
                    "close", window::close);
            Map<String, Supplier<Epoch<Integer>>> open = new TreeMap<>(Map.of(
                    "fence",
                    window::fence,
                    "start",
                    () -> window.start(Group.EMPTY),
                    "rank " + rank,
                    () -> window.lock(rank, LockMode.SHARED),
                    "all ranks",
                    window::lockAll));
            open.forEach((name, opening) -> {
                try (Epoch<Integer> epoch = opening.get()) {
                    access.forEach((operation, call) -> refused(ErrorClass.EPOCH, operation, call, name, "is open"));
                }
                world.barrier();
            });
            try (Exposure exposure = window.post(Group.EMPTY)) {
                refused(ErrorClass.EPOCH, "post", () -> window.post(Group.EMPTY), "exposure");
                for (String operation : List.of("fence", "lock", "lockAll", "close")) {
                    refused(ErrorClass.EPOCH, operation, Objects.requireNonNull(access.get(operation)), "exposure");
                }
            }
            Group self = Group.of(world.rank());
            try (Exposure exposure = window.post(self)) {
                window.start(self).close();
                refused(ErrorClass.EPOCH, "start", () -> window.start(self), "would wait for itself");
            }
        });
    }

    @Case
    void memoryThatIsInUseKeepsItsWindowOpen() {
        on(window -> {
            Request receive = world.async().receive(window.span().slice(1, 1), previous, TAG);
            refused(ErrorClass.WINDOW, "close", window::close, "in use");
            world.send(ints(4), next, TAG);
            receive.await();
            expectEqual(window.span().get(1), 4);
            try (Window<Integer> second = world.window(window.span())) {
                refused(ErrorClass.WINDOW, "close", window::close, "in use");
            }
        });
    }

    @Case
    void aClosedWindow() {
        needWindows();
        Window<Integer> window = world.allocateWindow(ElementType.INT, 1);
        window.close();
        window.close();
        refused(ErrorClass.WINDOW, "fence", window::fence, "closed");
        refused(ErrorClass.WINDOW, "lockAll", window::lockAll, "closed");
        refused(ErrorClass.WINDOW, "sync", window::sync, "closed");
        refused(ErrorClass.WINDOW, "hints", window::hints, "closed");
        expectThrown(IllegalStateException.class, () -> window.span().set(0, 1));
    }

    @Case
    void anAccessThatOverlapsItsOwnTarget() {
        on(window -> {
            try (LockEpoch<Integer> lock = window.lock(rank, LockMode.EXCLUSIVE)) {
                window.span().set(0, 6);
                lock.put(window.span().slice(0, 2), rank, 0);
                lock.flush();
                lock.get(window.span().slice(1, 3), rank, 0);
            }
            expectEqual(window.span().get(1), 6);
        });
    }

    @Case
    void addressesThatAreNotAttached() {
        needWindows();
        Allocation<Integer> memory = fixture.allocator.allocate(ElementType.INT, 1 << 20);
        try (DynamicWindow window = world.dynamicWindow()) {
            refused(ErrorClass.BUFFER, "attach", () -> window.attach(zeros(1)), "Allocation");
            long own = window.attach(memory.span().slice(1, 2));
            refused(
                    ErrorClass.BUFFER,
                    "attach",
                    () -> window.attach(memory.span().slice(0, 2)),
                    "overlaps");
            refused(ErrorClass.ARGUMENT, "detach", () -> window.detach(own + 4), "no span");
            Span<Long> addresses = Span.of(new long[] {own, 0});
            world.sendReceive(addresses.slice(0, 1), previous, TAG, addresses.slice(1, 1), next, TAG);
            long theirs = addresses.get(1);
            int[] found = new int[1];
            try (LockEpoch<Object> lock = window.lockAll()) {
                for (long address : new long[] {0, -8, theirs - 1, theirs + 5, Long.MAX_VALUE}) {
                    refused(ErrorClass.RANGE, "put", () -> lock.put(ints(1), next, address), address, "attached");
                }
                world.barrier();
                window.detach(own);
                refused(ErrorClass.BUFFER, "attach", () -> window.attach(memory.span()), "open epoch");
                expectEqual(window.attach(memory.span().slice(1, 2)), own);
                window.detach(own);
                memory.close();
                world.barrier();
                // This epoch has seen the span, which therefore lives on.
                lock.put(ints(3), next, theirs);
                lock.flush();
                lock.get(Span.of(found), next, theirs);
            }
            expectEqual(found[0], 3);
            try (LockEpoch<Object> lock = window.lockAll()) {
                refused(ErrorClass.RANGE, "get", () -> lock.get(zeros(1), next, theirs), "attached");
            }
        }
    }

    /** Runs a body on a window in which each rank has 4 more elements than its number, and then uses the window. */
    private void on(Consumer<Window<Integer>> body) {
        needWindows();
        try (Window<Integer> window = world.allocateWindow(ElementType.INT, rank + 4L)) {
            body.accept(window);
            world.barrier();
            try (FenceEpoch<Integer> epoch = window.fence()) {
                epoch.put(ints(rank + 1), next, next + 3L);
            }
            expectEqual(window.span().get(rank + 3L), previous + 1);
        }
    }
}
