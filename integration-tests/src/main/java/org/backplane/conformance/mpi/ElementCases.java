package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.backplane.conformance.Case;
import org.backplane.conformance.mpi.UserReductionCases.Interval;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Access;
import org.backplane.mpi.Complex;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.FileView;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.Window;
import org.backplane.mpi.WindowOp;

/** Unsigned, complex and users' own elements, and selections of them, above all in windows and files. */
final class ElementCases extends FileTopic {
    /** Enough for a span to be lent by itself, and not packed with others. */
    private static final int COUNT = 200;

    ElementCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void unsignedThroughALayout() {
        int[] refusals = {0};
        onWindows(ElementType.INT, 3, lock -> {
            Access<Integer> ends = lock.through(INT.vector(2, 1, 2));
            int[] before = new int[2];
            int[] after = new int[3];
            try {
                ends.accumulate(ints(-1, 5), next, 0, Op.UNSIGNED_MAX);
            } catch (MpiException refusal) {
                expectEqual(refusal.errorClass(), ErrorClass.UNSUPPORTED);
                expect(
                        mpi.libraryVersion().startsWith("Open MPI") && ++refusals[0] == 1,
                        "only Open MPI refuses, and only one kind of window");
                return;
            }
            lock.flush();
            ends.getAccumulate(ints(7, -2), Span.of(before), next, 0, Op.UNSIGNED_MIN);
            lock.flush();
            lock.get(Span.of(after), next, 0);
            lock.flush();
            expectEqual(before, new int[] {-1, 5});
            expectEqual(after, new int[] {7, 0, 5});
        });
    }

    @Case
    void complexNumbersAccumulate() {
        for (ElementType<Complex> type : List.of(Complex.FLOAT, Complex.DOUBLE)) {
            Span<Complex> numbers = filled(Span.allocate(type, 2), i -> new Complex(i + 1, 1));
            onWindows(type, 3, lock -> {
                Span<Complex> found = Span.allocate(type, 4);
                lock.through(Layout.of(type).vector(2, 1, 2)).accumulate(numbers, next, 0, Op.SUM);
                lock.flush();
                lock.fetchAndOp(numbers.slice(0, 1), found.slice(0, 1), next, 2, Op.PRODUCT);
                lock.flush();
                lock.getAccumulate(found.slice(1, 3), found.slice(1, 3), next, 0, WindowOp.NO_OP);
                lock.flush();
                expectEqual(
                        list(found),
                        List.of(new Complex(2, 1), new Complex(1, 1), new Complex(0, 0), new Complex(1, 3)));
            });
        }
    }

    @Case
    void whatCannotBeAccumulatedIsRefused() {
        onWindows(ElementType.INT, 3, lock -> {
            UserReduction<Integer> own = UserReduction.ofInts(Integer::sum);
            Span<?> interval = Span.allocate(UserReductionCases.INTERVAL, 1);
            refused(ErrorClass.OP, "accumulate", () -> lock.accumulate(ints(1), next, 0, own), "constants of Op");
            refused(
                    ErrorClass.TYPE,
                    "accumulate",
                    () -> lock.untyped().accumulate(interval, next, 0, WindowOp.REPLACE),
                    "interval");
        });
    }

    @Case
    void aReductionCannotReachAWindowOrAFile() {
        need(Feature.WINDOWS, "it makes windows");
        withFile(file -> {
            try (Window<Integer> window = world.allocateWindow(ElementType.INT, 1)) {
                for (Runnable call : List.<Runnable>of(window::sync, window::close, file::size, file::close)) {
                    UserReduction<Integer> meddling = UserReduction.ofInts((a, b) -> {
                        call.run();
                        return a;
                    });
                    refused(ErrorClass.OP, "reduce", () -> mpi.reduce(ints(1), ints(2), meddling), "must not call");
                }
                expectEqual(window.span().get(0), 0);
            }
        });
    }

    @Case
    void selectionsInWindows() {
        need(Feature.WINDOWS, "it makes windows");
        ElementType<Interval> type = UserReductionCases.INTERVAL;
        try (Allocation<Interval> memory = fixture.dealtAllocator.allocate(type, 3 * COUNT)) {
            List<Span<Interval>> thirds = thirds(memory.span());
            filled(thirds.get(0), i -> new Interval(rank, i, -i));
            try (Window<Interval> window = world.window(thirds.get(1));
                    FenceEpoch<Interval> epoch = window.fence()) {
                epoch.put(thirds.get(0), next, 0);
                epoch.fence();
                epoch.through(Layout.of(type).vector(COUNT, 1, 1)).get(thirds.get(2), next, 0);
            }
            expectEqual(
                    list(thirds.get(1)),
                    IntStream.range(0, COUNT)
                            .mapToObj(i -> new Interval(previous, i, -i))
                            .toList());
            expectEqual(list(thirds.get(2)), list(thirds.get(0)));
        }
    }

    /** With a GPU, these selections lie on a device, as do those in the windows and the files. */
    @Case
    void selectionsInMessagesAndCollectives() {
        try (Allocation<Integer> memory = fixture.dealtAllocator.allocate(ElementType.INT, 3 * COUNT)) {
            List<Span<Integer>> thirds = thirds(memory.span());
            world.sendReceive(filled(thirds.get(0), i -> i + rank), next, TAG, thirds.get(1), previous, TAG);
            world.async().allReduce(thirds.get(0), thirds.get(2), Op.MAX).await();
            expectEqual(
                    list(memory.span()),
                    IntStream.range(0, COUNT)
                            .flatMap(i -> IntStream.of(i + rank, i + previous, i + size - 1))
                            .boxed()
                            .toList());
        }
    }

    @Case
    void selectionsInFiles() {
        roundTrip(Complex.DOUBLE, i -> new Complex(rank, i));
        roundTrip(UserReductionCases.INTERVAL, i -> new Interval(rank, i, -i));
    }

    private <T> void roundTrip(ElementType<T> type, IntFunction<T> value) {
        withFile(file -> {
            try (Allocation<T> memory = fixture.dealtAllocator.allocate(type, 3 * COUNT)) {
                List<Span<T>> thirds = thirds(memory.span());
                long bytes = type.bytes();
                file.setView(FileView.of(rank * bytes, Layout.of(type).resized(0, size * bytes)));
                file.writeAll(filled(thirds.get(0), value), 0);
                file.sync();
                expectEqual(file.size(), size * bytes * COUNT);
                expectEqual(file.readAll(thirds.get(1), 0).count(), (long) COUNT);
                expectEqual(file.async().read(thirds.get(2), 0).await().count(), (long) COUNT);
                List<T> expected = IntStream.range(0, COUNT).mapToObj(value).toList();
                expect(thirds.stream().allMatch(third -> list(third).equals(expected)), "each " + type + " is back");
            }
        });
    }

    /** Runs a body in a lock of the next rank's zeros, in the library's memory and then in an array. */
    private <T> void onWindows(ElementType<T> type, int count, Consumer<LockEpoch<T>> body) {
        need(Feature.WINDOWS, "it makes windows");
        try (Window<T> allocated = world.allocateWindow(type, count);
                Window<T> given = world.window(Span.allocate(type, count))) {
            for (Window<T> window : List.of(allocated, given)) {
                try (LockEpoch<T> lock = window.lock(next, LockMode.SHARED)) {
                    body.accept(lock);
                }
            }
        }
    }

    /** Three selections that interleave. */
    private static <T> List<Span<T>> thirds(Span<T> whole) {
        Layout<T> third = Layout.of(whole.type()).vector(COUNT, 1, 3);
        return IntStream.range(0, 3)
                .mapToObj(first -> whole.slice(first, whole.count() - first).select(third))
                .toList();
    }

    private static <T> Span<T> filled(Span<T> span, IntFunction<T> value) {
        Span<T> values = Span.allocate(span.type(), span.count());
        IntStream.range(0, (int) span.count()).forEach(i -> values.set(i, value.apply(i)));
        values.copyTo(span);
        return span;
    }

    private static <T> List<T> list(Span<T> span) {
        Span<T> values = Span.allocate(span.type(), span.count());
        span.copyTo(values);
        return LongStream.range(0, span.count()).mapToObj(values::get).toList();
    }
}
