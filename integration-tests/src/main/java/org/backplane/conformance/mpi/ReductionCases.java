package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expectEqual;

import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;

/** Reductions and scans: with two spans, in place, and on single values. */
final class ReductionCases extends Topic {
    ReductionCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void everyOperationOnEveryType() {
        Dealer dealer = dealer();
        for (Element element : Element.values()) {
            for (Op op : Op.values()) {
                // The count is long enough for a library's vector loop, and leaves it a remainder.
                dealer.deal(world, element, 135, op).run(trial -> {
                    if (element.allows(op)) {
                        allReduce(world, trial);
                    } else {
                        Span<?> data = trial.spans.output(Model.filled(3, Model.UNTOUCHED));
                        refused(ErrorClass.OP, "allReduce", () -> world.allReduce(data, op), op, element.type());
                    }
                });
            }
        }
    }

    @Case
    void indexedValuesAsUsersWriteThem() {
        Span<Indexed<Double>> best = Span.allocate(Indexed.DOUBLE, 2);
        best.set(0, new Indexed<>(rank + 0.5, rank));
        best.set(1, new Indexed<>(-0.25, size - rank));
        world.allReduce(best, Op.MAX_LOCATION);
        expectEqual(best.get(0), new Indexed<>(size - 0.5, size - 1));
        expectEqual(best.get(1), new Indexed<>(-0.25, 1));
    }

    @Case
    void reduce() {
        sweepAll((communicator, trial) -> communicator.reduce(
                trial.inputIf(trial.facesRoot(), operands(trial)),
                trial.outputIf(trial.isRoot(), trial.roomy(result(trial))),
                trial.model.op(),
                trial.root()));
    }

    @Case
    void reduceInPlace() {
        sweep((communicator, trial) -> {
            Span<?> data = trial.isRoot()
                    ? trial.spans.inPlace(operands(trial), result(trial))
                    : trial.spans.input(operands(trial));
            communicator.reduce(data, trial.model.op(), trial.root());
        });
    }

    @Case
    void allReduce() {
        sweepAll(ReductionCases::allReduce);
    }

    private static void allReduce(AnyCommunicator communicator, Trial trial) {
        communicator.allReduce(
                trial.spans.input(operands(trial)), trial.spans.output(trial.roomy(result(trial))), trial.model.op());
    }

    @Case
    void allReduceInPlace() {
        sweep((communicator, trial) ->
                communicator.allReduce(trial.spans.inPlace(operands(trial), result(trial)), trial.model.op()));
    }

    @Case
    void reduceScatter() {
        sweepAll((communicator, trial) -> {
            int total = total(communicator, trial);
            long[] share = share(communicator, trial, Blocks.balanced(total, communicator.size()));
            communicator.reduceScatter(
                    trial.spans.input(trial.model.operands(trial.me, total)),
                    trial.spans.output(trial.roomy(share)),
                    trial.model.op());
        });
    }

    @Case
    void reduceScatterBlocks() {
        sweepAll((communicator, trial) -> {
            int total = total(communicator, trial);
            Blocks blocks = trial.model.cut(total, communicator.group());
            communicator.reduceScatter(
                    trial.spans.input(trial.model.operands(trial.me, total)),
                    blocks,
                    trial.spans.output(trial.roomy(share(communicator, trial, blocks))),
                    trial.model.op());
        });
    }

    @Case
    void reduceScatterInPlace() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.even(trial.count);
            communicator.reduceScatter(shareInPlace(communicator, trial, blocks), trial.model.op());
        });
    }

    @Case
    void reduceScatterBlocksInPlace() {
        sweep((communicator, trial) -> {
            Blocks blocks = trial.model.cut(total(communicator, trial), communicator.group());
            communicator.reduceScatter(shareInPlace(communicator, trial, blocks), blocks, trial.model.op());
        });
    }

    @Case
    void scan() {
        sweep((communicator, trial) -> communicator.scan(
                trial.spans.input(operands(trial)),
                trial.spans.output(trial.roomy(prefix(trial, communicator.rank() + 1))),
                trial.model.op()));
    }

    @Case
    void scanInPlace() {
        sweep((communicator, trial) -> communicator.scan(
                trial.spans.inPlace(operands(trial), prefix(trial, communicator.rank() + 1)), trial.model.op()));
    }

    @Case
    void exclusiveScan() {
        sweep((communicator, trial) -> communicator.exclusiveScan(
                trial.spans.input(operands(trial)),
                trial.spans.output(trial.roomy(prefix(trial, communicator.rank()))),
                trial.model.op()));
    }

    @Case
    void exclusiveScanInPlace() {
        sweep((communicator, trial) -> communicator.exclusiveScan(
                trial.spans.inPlace(operands(trial), prefix(trial, communicator.rank())), trial.model.op()));
    }

    @Case
    void scalarBroadcast() {
        for (int root = 0; root < size; root++) {
            expectEqual(world.broadcast(rank % 2 == 0, root), root % 2 == 0);
            expectEqual(world.broadcast(Integer.MIN_VALUE + rank, root), Integer.MIN_VALUE + root);
            expectEqual(world.broadcast(Long.MAX_VALUE - rank, root), Long.MAX_VALUE - root);
            expectEqual(world.broadcast(rank + 0.1f, root), root + 0.1f);
            expectEqual(world.broadcast(rank + 0.1, root), root + 0.1);
        }
        expectEqual(world.broadcast(rank == 0 ? -0.0 : 1, 0), -0.0);
        expectEqual(world.broadcast(rank == 0 ? Float.NaN : 1, 0), Float.NaN);
    }

    @Case
    void scalarReduce() {
        for (int root = 0; root < size; root++) {
            int sum = rank == root ? triangle(size) : rank + 1;
            expectEqual(world.reduce(rank == size - 1, Op.OR, root), rank == root || rank == size - 1);
            expectEqual(world.reduce(-rank - 1, Op.SUM, root), -sum);
            expectEqual(world.reduce((rank + 1L) << 40, Op.SUM, root), (long) sum << 40);
            expectEqual(world.reduce((rank + 1) / 4f, Op.SUM, root), sum / 4f);
            expectEqual(world.reduce((rank + 1) / 4.0, Op.SUM, root), sum / 4.0);
        }
    }

    @Case
    void scalarAllReduce() {
        expectEqual(world.allReduce(true, Op.XOR), size % 2 == 1);
        expectEqual(world.allReduce(rank == 0, Op.AND), size == 1);
        expectEqual(world.allReduce(-rank, Op.MIN), 1 - size);
        expectEqual(world.allReduce((rank + 1L) << 40, Op.SUM), (long) triangle(size) << 40);
        expectEqual(world.allReduce(rank - 0.5f, Op.MAX), size - 1.5f);
        expectEqual(world.allReduce(0.5, Op.PRODUCT), Math.scalb(1.0, -size));
    }

    @Case
    void scalarScan() {
        int sum = triangle(rank + 1);
        expectEqual(world.scan(true, Op.XOR), rank % 2 == 0);
        expectEqual(world.scan(-rank - 1, Op.SUM), -sum);
        expectEqual(world.scan((rank + 1L) << 40, Op.SUM), (long) sum << 40);
        expectEqual(world.scan((rank + 1) / 4f, Op.SUM), sum / 4f);
        expectEqual(world.scan((rank + 1) / 4.0, Op.SUM), sum / 4.0);
    }

    @Case
    void scalarExclusiveScan() {
        int sum = rank == 0 ? -8 : triangle(rank);
        expectEqual(world.exclusiveScan(false, Op.OR, true), rank == 0);
        expectEqual(world.exclusiveScan(true, Op.XOR, false), rank % 2 == 1);
        expectEqual(world.exclusiveScan(rank + 1, Op.SUM, -8), sum);
        expectEqual(world.exclusiveScan((rank + 1L) << 40, Op.SUM, -8L << 40), (long) sum << 40);
        expectEqual(world.exclusiveScan((rank + 1) / 4f, Op.SUM, -2f), sum / 4f);
        expectEqual(world.exclusiveScan((rank + 1) / 4.0, Op.SUM, -2.0), sum / 4.0);
    }

    private static int triangle(int n) {
        return n * (n + 1) / 2;
    }

    private static long[] operands(Trial trial) {
        return trial.model.operands(trial.me, trial.count);
    }

    private static long[] result(Trial trial) {
        return trial.model.reduced(trial.peers, trial.count);
    }

    private static long[] prefix(Trial trial, int ranks) {
        return trial.model.reduced(trial.before(ranks), trial.count);
    }

    /** A count that both groups can divide evenly. */
    private static int total(AnyCommunicator communicator, Trial trial) {
        return trial.count * communicator.size() * (trial.isAcross() ? trial.peers.size() : 1);
    }

    private static long[] share(AnyCommunicator communicator, Trial trial, Blocks blocks) {
        return Model.block(trial.model.reduced(trial.peers, (int) blocks.extent()), blocks, communicator.rank());
    }

    private static Span<?> shareInPlace(Communicator communicator, Trial trial, Blocks blocks) {
        int total = (int) blocks.extent();
        long[] share = share(communicator, trial, blocks);
        return trial.spans.inPlace(
                trial.model.operands(trial.me, total),
                Model.join(share, Model.filled(total - share.length, Model.UNSPECIFIED)));
    }
}
