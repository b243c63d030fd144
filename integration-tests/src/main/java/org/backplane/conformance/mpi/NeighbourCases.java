package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Request;
import org.backplane.mpi.Topological;

/** The collective calls among neighbours, on shapes with missing, repeated and no neighbours. */
final class NeighbourCases extends Topic {
    private static final int TRIALS = 36;

    NeighbourCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void allGather() {
        onEveryShape((shape, trial) -> {
            Blocks in = Blocks.of(Model.filled(shape.in.size(), trial.count));
            shape.communicator.neighbourAllGather(
                    trial.spans.input(trial.model.data(rank, trial.count)),
                    trial.spans.output(lay(shape.in, in, (end, count) -> trial.model.data(end.from, count))));
        });
    }

    @Case
    void allGatherBlocks() {
        onEveryShape((shape, trial) -> {
            Blocks in = backwards(shape.in, end -> trial.model.unevenCount(end.from));
            shape.communicator.neighbourAllGather(
                    trial.spans.input(trial.model.data(rank, trial.model.unevenCount(rank))),
                    trial.spans.output(lay(shape.in, in, (end, count) -> trial.model.data(end.from, count))),
                    in);
        });
    }

    @Case
    void allToAll() {
        onEveryShape((shape, trial) -> {
            Blocks out = Blocks.of(Model.filled(shape.out.size(), trial.count));
            Blocks in = Blocks.of(Model.filled(shape.in.size(), trial.count));
            shape.communicator.neighbourAllToAll(
                    trial.spans.input(lay(shape.out, out, (end, count) -> end.data(trial, count))),
                    trial.spans.output(lay(shape.in, in, (end, count) -> end.data(trial, count))));
        });
    }

    @Case
    void allToAllBlocks() {
        onEveryShape((shape, trial) -> {
            Blocks out = backwards(shape.out, end -> end.count(trial));
            Blocks in = backwards(shape.in, end -> end.count(trial));
            shape.communicator.neighbourAllToAll(
                    trial.spans.input(lay(shape.out, out, (end, count) -> end.data(trial, count))),
                    out,
                    trial.spans.output(lay(shape.in, in, (end, count) -> end.data(trial, count))),
                    in);
        });
    }

    @Case
    void allToAllLists() {
        onEveryShape((shape, trial) -> shape.communicator.neighbourAllToAll(
                shape.out.stream()
                        .map(end -> trial.spans.input(end.data(trial, end.count(trial))))
                        .toList(),
                shape.in.stream()
                        .map(end -> trial.spans.output(end.data(trial, end.count(trial))))
                        .toList()));
    }

    @Case
    void aWildcardReceiveTakesNoBlockOfACollectiveCall() {
        for (Communicator parent : List.of(world, mpi.self())) {
            try (Cartesian ring = parent.cartesian(Axis.periodic(parent.size()))) {
                Request wildcard = ring.async().receive(zeros(2), Mpi.ANY_SOURCE, Mpi.ANY_TAG);
                for (Form form : Form.values()) {
                    int[] in = new int[2];
                    form.<Topological>of(ring).neighbourAllGather(ints(7), Span.of(in));
                    expectEqual(in, new int[] {7, 7});
                    form.<Topological>of(ring).allToAll(zeros(ring.size()), zeros(ring.size()));
                }
                ring.distributedGraph(List.of(new Edge(ring.rank(), ring.rank(), 1)))
                        .close();
                ring.send(ints(1), ring.rank(), TAG);
                expectEqual(wildcard.await(), received(ring.rank(), TAG, 1));
            }
        }
    }

    @Case
    void badArguments() {
        try (Cartesian ring = world.cartesian(Axis.periodic(size))) {
            refused(
                    ErrorClass.COUNT,
                    "neighbourAllGather",
                    () -> ring.neighbourAllGather(zeros(2), zeros(3)),
                    "receive",
                    4);
            refused(
                    ErrorClass.COUNT,
                    "neighbourAllGather",
                    () -> ring.async().neighbourAllGather(zeros(1), zeros(3), Blocks.of(1, 1, 1)),
                    "2 blocks");
            refused(
                    ErrorClass.COUNT,
                    "neighbourAllToAll",
                    () -> ring.neighbourAllToAll(List.of(zeros(1)), List.of()),
                    "send",
                    2);
            expectWorking(ring);
        }
    }

    @Case
    void graphWithAOneWayEdge() {
        needRanks(2);
        int[][] neighbours = new int[size][0];
        neighbours[0] = new int[] {1};
        try (Graph graph = world.graph(GraphTopology.of(neighbours))) {
            refused(
                    ErrorClass.TOPOLOGY,
                    "neighbourAllGather",
                    () -> graph.neighbourAllGather(zeros(1), zeros(1)),
                    "both directions");
        }
    }

    private void onEveryShape(BiConsumer<Shape, Trial> body) {
        List<Shape> shapes = List.of(
                grid(Axis.periodic(size)),
                grid(Axis.bounded(size)),
                grid(Axis.periodic(1), Axis.bounded(size), Axis.bounded(1)),
                grid(Axis.balanced(size, 2, true).toArray(Axis[]::new)),
                ring(),
                funnel());
        Dealer dealer = dealer();
        try {
            for (int i = 0; i < TRIALS; i++) {
                Shape shape = shapes.get(i % shapes.size());
                Form form = Form.values()[i / shapes.size() % Form.values().length];
                shape.communicator.setName(form + " on shape " + i % shapes.size());
                dealer.deal(shape.communicator)
                        .run(trial -> body.accept(new Shape(form.of(shape.communicator), shape.in, shape.out), trial));
            }
        } finally {
            shapes.forEach(shape -> shape.communicator.close());
        }
    }

    private Shape grid(Axis... axes) {
        Cartesian grid = world.cartesian(axes);
        Shape shape = new Shape(grid, new ArrayList<>(), new ArrayList<>());
        for (int block = 0; block < 2 * axes.length; block++) {
            int neighbour = grid.shift(block / 2, block % 2 == 0 ? -1 : 1).destination();
            shape.in.add(new End(neighbour, block ^ 1));
            shape.out.add(new End(rank, block));
        }
        return shape;
    }

    /** Each node lists the next and then the previous. Where those are one node, its two edges pair up in order. */
    private Shape ring() {
        boolean twice = next == previous;
        return new Shape(
                world.graph(Fixture.ring(size)),
                List.of(new End(next, twice ? 0 : 1), new End(previous, twice ? 1 : 0)),
                List.of(new End(rank, 0), new End(rank, 1)));
    }

    /** Every other rank has two edges to rank 0. */
    private Shape funnel() {
        List<End> in = IntStream.range(2, rank == 0 ? 2 * size : 0)
                .mapToObj(i -> new End(i / 2, i % 2))
                .toList();
        List<End> out = rank == 0 ? List.of() : List.of(new End(rank, 0), new End(rank, 1));
        Neighbours sources = Neighbours.of(in.stream().mapToInt(End::from).toArray());
        return new Shape(world.distributedGraph(sources, Neighbours.of(new int[out.size()])), in, out);
    }

    /** Blocks in reverse order, with gaps. */
    private static Blocks backwards(List<End> ends, ToIntFunction<End> count) {
        int[] counts = ends.stream().mapToInt(count).toArray();
        int[] offsets = new int[counts.length];
        for (int i = counts.length - 2; i >= 0; i--) {
            offsets[i] = offsets[i + 1] + counts[i + 1] + 1;
        }
        return Blocks.at(counts, offsets);
    }

    private static long[] lay(List<End> ends, Blocks blocks, BiFunction<End, Integer, long[]> content) {
        long[] values = Model.filled((int) blocks.extent(), Model.UNTOUCHED);
        for (int i = 0; i < ends.size(); i++) {
            int count = (int) blocks.count(i);
            if (ends.get(i).from != Mpi.NO_RANK && count > 0) {
                System.arraycopy(content.apply(ends.get(i), count), 0, values, (int) blocks.offset(i), count);
            }
        }
        return values;
    }

    private record Shape(Topological communicator, List<End> in, List<End> out) {}

    /** An edge, known by the rank that sends and the number that the block has there. */
    private record End(int from, int block) {
        int count(Trial trial) {
            return trial.model.unevenCount(from, block);
        }

        long[] data(Trial trial, int count) {
            return from == Mpi.NO_RANK ? Model.filled(count, Model.UNTOUCHED) : trial.model.data(from, block, count);
        }
    }
}
