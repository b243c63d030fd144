package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Complex;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.UserReduction;

/** Reductions written in Java, element types of a user's own, complex numbers, and local reductions. */
final class UserReductionCases extends Topic {
    /** Writes the digits of the later number behind those of the earlier, which is associative but not commutative. */
    private static final UserReduction<Long> JOIN = UserReduction.ofLongs((a, b) -> Long.parseLong(a + "" + b));

    static final ElementType<Interval> INTERVAL = new ElementType<>("interval", 12, Integer.BYTES) {
        @Override
        protected Interval read(ByteBuffer element) {
            return new Interval(element.getInt(0), element.getInt(4), element.getInt(8));
        }

        @Override
        protected void write(Interval value, ByteBuffer element) {
            element.putInt(0, value.first).putInt(4, value.last).putInt(8, value.parts);
        }
    };

    UserReductionCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyTypeAndSpan() {
        sweepAll((communicator, trial) -> {
            Reduction firstWins =
                    UserReduction.ofBuffers(trial.model.element().type(), (earlier, later) -> later.put(earlier));
            communicator.allReduce(
                    trial.spans.input(trial.model.data(trial.me, trial.count)),
                    trial.spans.output(trial.roomy(trial.model.data(trial.peers.process(0), trial.count))),
                    firstWins);
        });
    }

    @Case
    void operandsComeInRankOrder() {
        for (Form form : Form.values()) {
            Communicator ranks = form.of(world);
            for (int count : new int[] {1, 3000}) {
                expectEqual(after(count, data -> ranks.allReduce(data, JOIN)), joined(size));
                expectEqual(after(count, data -> ranks.scan(data, JOIN)), joined(rank + 1));
                expectEqual(after(count, data -> ranks.exclusiveScan(data, JOIN)), joined(Math.max(rank, 1)));
                expectEqual(
                        after(count, data -> ranks.reduce(data, JOIN, size - 1)),
                        rank == size - 1 ? joined(size) : rank + 1);
                expectEqual(after(count * size, data -> ranks.reduceScatter(data, JOIN)), joined(size));
            }
        }
    }

    @Case
    void primitives() {
        expectEqual(
                world.allReduce(1 << rank, UserReduction.ofInts((a, b) -> a | b).commutative()), (1 << size) - 1);
        expectEqual(
                world.allReduce(
                        -rank - 0.5,
                        UserReduction.ofDoubles((a, b) -> Math.abs(a) > Math.abs(b) ? a : b)
                                .commutative()),
                0.5 - size);
    }

    @Case
    void records() {
        Span<Interval> intervals = Span.allocate(INTERVAL, 2);
        intervals.set(1, new Interval(rank, rank, 1));
        world.allReduce(
                intervals, UserReduction.of(INTERVAL, (a, b) -> new Interval(a.first, b.last, a.parts + b.parts)));
        expectEqual(intervals.get(1), new Interval(0, size - 1, size));
        intervals.set(0, new Interval(rank, 5, 6));
        expectEqual(world.sendReceive(intervals, next, TAG, previous, TAG), received(previous, TAG, 2));
        expectEqual(intervals.get(0), new Interval(previous, 5, 6));
        refused(ErrorClass.OP, "allReduce", () -> world.allReduce(intervals, Op.SUM), "interval", "UserReduction");
        refused(ErrorClass.OP, "allReduce", () -> world.allReduce(intervals, JOIN), "long", "interval");
    }

    @Case
    void differentReductionsUnderWayAtOnce() {
        int[][] values = new int[20][1];
        RequestSet all = mpi.requests();
        for (int i = 0; i < values.length; i++) {
            int step = i;
            all.add(world.async().allReduce(Span.of(values[i]), UserReduction.ofInts((a, b) -> a + b + step)));
        }
        all.awaitAll();
        for (int i = 0; i < values.length; i++) {
            expectEqual(values[i][0], i * (size - 1));
        }
    }

    @Case
    void exceptionIsReportedAndNobodyWaits() {
        needRanks(2);
        expectReported(ArithmeticException.class, (a, b) -> {
            throw new ArithmeticException("on purpose");
        });
    }

    @Case
    void callOfMpiFromInsideIsRefused() {
        needRanks(2);
        expectReported(MpiException.class, (a, b) -> mpi.self().allReduce(a, Op.SUM));
    }

    @Case
    void complexNumbers() {
        for (ElementType<Complex> type : List.of(Complex.FLOAT, Complex.DOUBLE)) {
            Span<Complex> own = Span.allocate(type, 70);
            Span<Complex> result = Span.allocate(type, 70);
            own.set(69, new Complex(1, 1));
            world.allReduce(own, result, Op.SUM);
            expectEqual(result.get(69), new Complex(size, size));
            world.allReduce(own, result, Op.PRODUCT);
            double length = Math.pow(2, size / 2.0);
            expectEqual(Math.round(result.get(69).real()), Math.round(length * Math.cos(size * Math.PI / 4)));
            expectEqual(Math.round(result.get(69).imaginary()), Math.round(length * Math.sin(size * Math.PI / 4)));
            refused(ErrorClass.OP, "allReduce", () -> world.allReduce(own, Op.MAX), "complex");
        }
        double[] parts = {rank, -1};
        world.allReduce(Span.of(parts).as(Complex.DOUBLE), Op.SUM);
        expectEqual(parts, new double[] {size * (size - 1) / 2.0, -size});
    }

    @Case
    void local() {
        Dealer dealer = dealer();
        for (int i = 0; i < 39; i++) {
            dealer.deal(world).run(trial -> {
                Model model = new Model(trial.model.element(), trial.count, trial.model.op(), trial.model.seed(), 2);
                mpi.reduce(
                        trial.spans.input(model.operands(0, trial.count)),
                        trial.spans.inPlace(model.operands(1, trial.count), model.reduced(Group.of(0, 1), trial.count)),
                        model.op());
            });
        }
        long[] later = {34};
        mpi.reduce(Span.of(new long[] {12}), Span.of(later), JOIN);
        expectEqual(later[0], 1234L);
        refused(ErrorClass.COUNT, "reduce", () -> mpi.reduce(zeros(1), zeros(2), Op.SUM), "later");
        refused(ErrorClass.BUFFER, "reduce", () -> mpi.reduce(Span.of(later), Span.of(later), Op.SUM), "overlaps");
    }

    private void expectReported(Class<?> cause, IntBinaryOperator function) {
        for (Form form : List.of(Form.BLOCKING, Form.NON_BLOCKING)) {
            boolean reported = false;
            try {
                form.of(world).allReduce(zeros(5), UserReduction.ofInts(function));
            } catch (MpiException failure) {
                expectEqual(failure.errorClass(), ErrorClass.OP);
                expect(cause.isInstance(failure.getCause()), "the cause of " + failure + " is what was thrown");
                reported = true;
            }
            expect(world.allReduce(reported, Op.OR), "a rank has reported it");
        }
        expectEqual(world.allReduce(rank + 1L, JOIN), joined(size));
    }

    /** The first element after a call on elements that are all this rank's number, counted from 1. */
    private long after(int count, Consumer<Span<Long>> call) {
        long[] values = Model.filled(count, rank + 1);
        call.accept(Span.of(values));
        return values[0];
    }

    private static long joined(int ranks) {
        return IntStream.rangeClosed(1, ranks).asLongStream().reduce(0, (a, b) -> 10 * a + b);
    }

    record Interval(int first, int last, int parts) {}
}
