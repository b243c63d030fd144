package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.Status;

/** Selections. The sweeps of the other topics deal them to every verb; here are their gaps, overlaps and structs. */
final class DatatypeCases extends Topic {
    private static final Layout<Integer> INT = Layout.of(ElementType.INT);

    DatatypeCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void columnsOfOneMatrixAreExchanged() {
        for (int rows : new int[] {3, 5000}) {
            for (int run : new int[] {1, 3, 20}) {
                eachStorage(rows * 50, matrix -> {
                    Layout<Integer> columns = INT.vector(rows, run, 50);
                    Span<Integer> halo = matrix.select(columns.shifted(25 * Integer.BYTES));
                    Status status = world.sendReceive(matrix.select(columns), next, TAG, halo, previous, TAG);
                    expectEqual(status, received(previous, TAG, (long) rows * run));
                    expectContents(
                            matrix, i -> i % 50 >= 25 && i % 50 < 25 + run ? value(previous, i - 25) : value(rank, i));
                });
            }
        }
    }

    @Case
    void haloOfTheManual() {
        int rows = 4;
        int width = 5;
        double[] cells = DoubleStream.generate(() -> rank).limit(20).toArray();
        Layout<Double> column = Layout.of(ElementType.DOUBLE).vector(rows, 1, width);
        Span<Double> edge = Span.of(cells).select(column.shifted((width - 2L) * Double.BYTES));
        Span<Double> halo = Span.of(cells).select(column);
        world.sendReceive(edge, next, TAG, halo, previous, TAG);
        expectEqual(
                cells,
                IntStream.range(0, 20)
                        .mapToDouble(i -> i % width == 0 ? previous : rank)
                        .toArray());
    }

    @Case
    void overlappingSendIsPackedFirst() {
        for (int rows : new int[] {3, 40_000}) {
            eachStorage(2 * rows + 2, all -> {
                Layout<Integer> even = INT.vector(rows, 1, 2);
                world.sendReceive(
                        all.select(even), next, TAG, all.slice(2, 2L * rows).select(even), previous, TAG);
                expectContents(all, i -> i % 2 == 0 && i > 0 ? value(previous, i - 2) : value(rank, i));
            });
        }
    }

    @Case
    void overlappingLongRunsArePackedFirst() {
        eachStorage(101_000, all -> {
            Layout<Integer> runs = INT.vector(100, 600, 1000);
            world.sendReceive(all.select(runs), next, TAG, all.select(runs.shifted(4000)), previous, TAG);
            expectContents(all, i -> i % 1000 < 600 && i >= 1000 ? value(previous, i - 1000) : value(rank, i));
        });
    }

    @Case
    void shortMessageLeavesGapsAndTail() {
        for (int run : new int[] {2, 600}) {
            int count = 20 * run + 1;
            eachStorage(40 * (run + 1), all -> {
                Request receive = world.async().receive(all.select(INT.vector(40, run, run + 1)), previous, TAG);
                world.send(ints(IntStream.range(0, count).map(i -> -i).toArray()), next, TAG);
                expectEqual(receive.await(), received(previous, TAG, count));
                expectContents(all, i -> {
                    int index = i - i / (run + 1);
                    return i % (run + 1) == run || index >= count ? value(rank, i) : -index;
                });
            });
        }
    }

    @Case
    void longMessageIsRefusedAndLeavesGaps() {
        for (int run : new int[] {2, 600}) {
            eachStorage(50 * (run + 1), all -> {
                Request send = world.async().send(zeros(45 * run), next, TAG);
                Span<Integer> view = all.select(INT.vector(40, run, run + 1));
                refused(ErrorClass.TRUNCATED, "receive", () -> world.receive(view, previous, TAG));
                send.await();
                int[] found = contents(all);
                expectContents(all, i -> i % (run + 1) == run || i >= 40 * (run + 1) ? value(rank, i) : found[i]);
            });
        }
    }

    @Case
    void shapesMayDifferBetweenTheSides() {
        Layout<Integer> transposed = INT.vector(90, 1, 70).resized(0, Integer.BYTES);
        Layout<Integer> backwards = INT.vector(6300, 1, -1).shifted(6299 * Integer.BYTES);
        eachStorage(
                6300,
                from -> eachStorage(6300, to -> {
                    world.sendReceive(from.select(transposed, 70), next, TAG, to.select(backwards), previous, TAG);
                    expectContents(to, i -> value(previous, (6299 - i) % 90 * 70 + (6299 - i) / 90));
                }));
    }

    @Case
    void structsTravelAsPackedBytes() {
        Layout<Byte> particle =
                Layout.struct(new Layout.Field(8, ElementType.DOUBLE), new Layout.Field(0, ElementType.SHORT));
        int count = 3000;
        ByteBuffer records = ByteBuffer.allocateDirect(16 * count).order(ByteOrder.nativeOrder());
        ByteBuffer expected = ByteBuffer.allocate(10 * count).order(ByteOrder.nativeOrder());
        for (int i = 0; i < count; i++) {
            records.putShort(16 * i, (short) i).putDouble(16 * i + 8, rank + 0.5);
            expected.putDouble(previous + 0.5).putShort((short) i);
        }
        byte[] packed = new byte[10 * count];
        world.sendReceive(Span.of(records).select(particle, count), next, TAG, Span.of(packed), previous, TAG);
        expect(Arrays.equals(packed, expected.array()), "the fields arrive in the order of the struct");

        double[] cells = new double[2 * count];
        world.sendReceive(Span.of(packed), previous, TAG, Span.of(cells).select(particle, count), next, TAG);
        expectEqual(cells[2 * count - 1], rank + 0.5);
    }

    @Case
    void reductionsTakeColumnsThatDoNotOverlap() {
        eachStorage(300, all -> {
            Span<Integer> first = all.select(INT.vector(100, 1, 3));
            Span<Integer> second = all.select(
                    INT.indexed(1, LongStream.range(0, 100).map(i -> 3 * i + 1).toArray()));
            world.allReduce(first, second, Op.MAX);
            expectContents(all, i -> i % 3 == 1 ? value(size - 1, i - 1) : value(rank, i));
            Span<Integer> even = all.select(INT.vector(100, 1, 2));
            refused(ErrorClass.BUFFER, "allReduce", () -> world.allReduce(first, even, Op.MAX), "overlap");
        });
    }

    @Case
    void manyLayoutsAreInUseAtOnce() {
        int layouts = 200;
        try (Allocation<Integer> room = fixture.allocator.allocate(ElementType.INT, layouts * 8500L)) {
            RequestSet receives = mpi.requests();
            List<Span<Integer>> views = new ArrayList<>();
            for (int i = 0; i < layouts; i++) {
                views.add(room.span().slice(i * 8500L, 8500).select(INT.vector(2, 4096, 4097 + i)));
                receives.add(world.async().receive(views.get(i), previous, TAG));
            }
            int[] ramp = IntStream.range(0, 8192).toArray();
            world.barrier();
            views.forEach(view -> world.send(ints(ramp), next, TAG));
            receives.awaitAll();
            views.forEach(view -> expectContents(view, i -> i));
        }
    }

    @Case
    void closedMemoryIsRefusedThroughASelection() {
        Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 8);
        Span<Integer> view = allocation.span().select(INT.vector(4, 1, 2));
        allocation.close();
        refused(ErrorClass.BUFFER, "send", () -> world.send(view, next, TAG), "closed");
        refused(ErrorClass.BUFFER, "receive", () -> world.async().receive(view, previous, TAG), "closed");
        expectWorking(world);
    }

    /** Runs a body on this rank's values in an array, a direct buffer and an allocation. */
    private void eachStorage(int count, Consumer<Span<Integer>> body) {
        for (Storage storage : List.of(Storage.ARRAY, Storage.DIRECT_VIEW, Storage.ALLOCATION)) {
            List<Allocation<?>> made = new ArrayList<>();
            Span<Integer> span = storage.create(Element.INT, count, fixture.allocator, made::add)
                    .writable()
                    .as(ElementType.INT);
            ints(IntStream.range(0, count).map(i -> value(rank, i)).toArray()).copyTo(span);
            body.accept(span);
            made.forEach(Allocation::close);
        }
    }

    private static int value(int process, int index) {
        return 1_000_000 * (process + 1) + index;
    }

    private static int[] contents(Span<Integer> span) {
        int[] values = new int[(int) span.count()];
        span.copyTo(ints(values));
        return values;
    }

    private static void expectContents(Span<Integer> span, IntUnaryOperator expected) {
        int[] found = contents(span);
        int wrong = Arrays.mismatch(
                found, IntStream.range(0, found.length).map(expected).toArray());
        expect(wrong < 0, "element " + wrong + " of " + span + " is right");
    }
}
