package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.conformance.Case;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Edge;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Group;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Op;
import org.backplane.mpi.RankOrder;
import org.backplane.mpi.Shift;
import org.backplane.mpi.Status;

/** Grids, graphs and distributed graphs. */
final class TopologyCases extends Topic {
    TopologyCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void gridsAreRowMajor() {
        List<Axis> square = Axis.balanced(size, 2, false);
        for (List<Axis> axes : List.of(
                List.of(Axis.bounded(size)),
                List.of(Axis.periodic(size)),
                square,
                List.of(
                        Axis.periodic(square.get(1).length()),
                        Axis.bounded(1),
                        Axis.bounded(square.get(0).length())))) {
            try (Cartesian grid = world.cartesian(axes)) {
                expectEqual(grid.group(), world.group());
                expectGrid(grid, axes);
            }
        }
    }

    @Case
    void gridOfNoDimensionsHasOneRank() {
        try (Cartesian point = mpi.self().cartesian()) {
            expectGrid(point, List.of());
        }
    }

    @Case
    void shiftCarriesMessagesAndStopsAtABoundary() {
        try (Cartesian line = world.cartesian(Axis.bounded(size))) {
            Shift shift = line.shift(0, 1);
            int[] found = {-1};
            Status status = line.sendReceive(ints(rank), shift.destination(), TAG, Span.of(found), shift.source(), TAG);
            expectEqual(status, rank == 0 ? Status.EMPTY : received(rank - 1, TAG, 1));
            expectEqual(found[0], rank - 1);
        }
    }

    @Case
    void subGridsKeepTheirAxesInOrder() {
        int[] lengths = Axis.balancedLengths(size, 0, 0);
        Axis rows = Axis.periodic(lengths[0]);
        Axis columns = Axis.bounded(lengths[1]);
        int width = columns.length();
        try (Cartesian grid = world.cartesian(rows, columns)) {
            expectSubGrid(grid.subGrid(0), those(process -> process % width == rank % width), rows);
            expectSubGrid(grid.subGrid(1), those(process -> process / width == rank / width), columns);
            expectSubGrid(grid.subGrid(1, 0), world.group(), rows, columns);
            expectSubGrid(grid.subGrid(), Group.of(rank));
            expectSubGrid(grid.duplicate(), world.group(), rows, columns);
        }
    }

    @Case
    void smallerTopologiesLeaveRanksOver() {
        int cells = Math.max(1, size - 1);
        for (RankOrder order : RankOrder.values()) {
            Optional<Cartesian> grid = world.cartesian(List.of(Axis.periodic(cells)), order);
            Optional<Graph> graph = world.graph(Fixture.ring(cells), order);
            for (Optional<? extends Communicator> made : List.of(grid, graph)) {
                expectEqual(world.allReduce(made.isPresent() ? 1 : 0, Op.SUM), cells);
                expect(
                        order == RankOrder.REORDER
                                || made.map(Communicator::rank).orElse(cells) == rank,
                        "ranks are kept");
            }
            grid.ifPresent(made -> expectGrid(made, List.of(Axis.periodic(cells))));
            graph.ifPresent(made -> expectGraph(made, Fixture.ring(cells)));
            grid.ifPresent(Cartesian::close);
            graph.ifPresent(Graph::close);
        }
        expectEqual(world.graph(GraphTopology.of(), RankOrder.KEEP), Optional.empty());
    }

    @Case
    void graphsKeepLoopsRepeatsAndOrder() {
        int[][] star = new int[size][0];
        star[0] = new int[] {size - 1, 0, size - 1, size / 2};
        for (GraphTopology topology : List.of(
                Fixture.ring(size), GraphTopology.of(star), GraphTopology.fromIndex(new int[size], new int[0]))) {
            try (Graph graph = world.graph(topology);
                    Graph copy = graph.duplicate()) {
                expectEqual(graph.group(), world.group());
                expectGraph(graph, topology);
                expectGraph(copy, topology);
            }
        }
    }

    @Case
    void distributedGraphsKeepTheirNeighbours() {
        expectNeighbours(Neighbours.of(previous, rank, previous), Neighbours.of(next, next, rank));
        expectNeighbours(
                Neighbours.weighted(new int[] {rank, previous}, new int[] {0, 10 + previous}),
                Neighbours.weighted(new int[] {next, rank}, new int[] {10 + rank, 0}));
        expectNeighbours(Neighbours.of(), Neighbours.of());
        // Most ranks have no source here, which in C takes a special constant for their weights.
        int[] sources = rank == 0 ? processes(reversed(world.group())) : new int[0];
        expectNeighbours(Neighbours.weighted(sources, sources), Neighbours.weighted(new int[] {0}, new int[] {rank}));
    }

    @Case
    void distributedGraphFromEdgesThatAnyRankGives() {
        List<Edge> all = new ArrayList<>(List.of(new Edge(0, size - 1), new Edge(0, size - 1)));
        IntStream.range(0, size).forEach(node -> all.add(new Edge((node + 1) % size, node, 10 + node)));
        List<Edge> dealt = IntStream.range(0, all.size())
                .filter(i -> i % size == rank)
                .mapToObj(all::get)
                .toList();
        expectEdges(world.distributedGraph(dealt), all);
        expectEdges(world.distributedGraph(rank == size - 1 ? all : List.of()), all);
        expectEdges(world.distributedGraph(List.of()), List.of());
    }

    @Case
    void reorderedDistributedGraphsAreStillRings() {
        for (DistributedGraph ring : List.of(
                world.distributedGraph(Neighbours.of(previous), Neighbours.of(next), RankOrder.REORDER),
                world.distributedGraph(List.of(new Edge(rank, next)), RankOrder.REORDER))) {
            try (ring) {
                int[] found = new int[1];
                int source = ring.sources().ranks()[0];
                ring.sendReceive(ints(ring.rank()), ring.destinations().ranks()[0], TAG, Span.of(found), source, TAG);
                expectEqual(found[0], source);
                expectWorking(ring);
            }
        }
    }

    /** Open MPI 5.0.11 by itself leaves a parent's topology on its child. */
    @Case
    void everyChildOfEveryParent() {
        List<Supplier<Communicator>> parents = List.of(
                world::duplicate,
                () -> world.cartesian(Axis.bounded(1), Axis.bounded(size)),
                () -> world.graph(GraphTopology.fromIndex(new int[size], new int[0])),
                () -> world.distributedGraph(Neighbours.of(rank, rank), Neighbours.of(rank, rank)));
        for (Supplier<Communicator> maker : parents) {
            try (Communicator parent = maker.get();
                    Cartesian grid = parent.cartesian(Axis.periodic(size));
                    Graph graph = parent.graph(Fixture.ring(size));
                    DistributedGraph adjacent = parent.distributedGraph(Neighbours.of(previous), Neighbours.of(next));
                    Communicator copy = parent.duplicate();
                    Communicator split = parent.split(0);
                    Communicator created = parent.create(parent.group()).orElseThrow()) {
                expectSubGrid(grid.subGrid(0), world.group(), Axis.periodic(size));
                expectGraph(graph, Fixture.ring(size));
                expectEqual(
                        List.of(adjacent.sources(), adjacent.destinations()),
                        List.of(Neighbours.of(previous), Neighbours.of(next)));
                // Only traffic shows which neighbours the library has.
                int[] heard = {-1, -1, -1, -1};
                adjacent.neighbourAllGather(ints(rank), Span.of(heard));
                expectEqual(heard, new int[] {previous, -1, -1, -1});
                expectEdges(
                        parent.distributedGraph(List.of(new Edge(rank, 0, 3))),
                        IntStream.range(0, size)
                                .mapToObj(node -> new Edge(node, 0, 3))
                                .toList());
                expectEqual(topologyOf(copy), topologyOf(parent));
                expectEqual(topologyOf(split), List.of());
                expectEqual(topologyOf(created), List.of());
            }
        }
    }

    private static Object topologyOf(Communicator communicator) {
        if (communicator instanceof Cartesian grid) {
            return grid.axes();
        } else if (communicator instanceof Graph graph) {
            return graph.topology();
        }
        return communicator instanceof DistributedGraph graph
                ? List.of(graph.sources(), graph.destinations())
                : List.of();
    }

    private void expectSubGrid(Cartesian grid, Group group, Axis... axes) {
        try (grid) {
            expectEqual(grid.group(), group);
            expectGrid(grid, List.of(axes));
        }
    }

    private void expectGrid(Cartesian grid, List<Axis> axes) {
        expectEqual(grid.axes(), axes);
        for (int cell = 0; cell < grid.size(); cell++) {
            int[] position = new int[axes.size()];
            int rest = cell;
            for (int axis = axes.size() - 1; axis >= 0; axis--) {
                position[axis] = rest % axes.get(axis).length();
                rest /= axes.get(axis).length();
            }
            expectEqual(grid.coordinates(cell), position);
            expectEqual(grid.rankAt(position), cell);
        }
        expectEqual(grid.rankAt(grid.coordinates()), grid.rank());
        for (int axis = 0; axis < axes.size(); axis++) {
            for (int distance : new int[] {0, 1, -1, 2, -7, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
                expectEqual(
                        grid.shift(axis, distance),
                        new Shift(step(grid, axis, -(long) distance), step(grid, axis, distance)));
            }
            if (axes.get(axis).periodic()) {
                int[] wrapped = grid.coordinates();
                wrapped[axis] -= 3 * axes.get(axis).length();
                expectEqual(grid.rankAt(wrapped), grid.rank());
            }
        }
        expectWorking(grid);
    }

    private static int step(Cartesian grid, int axis, long distance) {
        Axis along = grid.axes().get(axis);
        int[] position = grid.coordinates();
        long moved = position[axis] + distance;
        position[axis] = Math.floorMod(moved, along.length());
        return along.periodic() || position[axis] == moved ? grid.rankAt(position) : Mpi.NO_RANK;
    }

    private void expectGraph(Graph graph, GraphTopology topology) {
        expectEqual(graph.topology(), topology);
        expectEqual(graph.size(), topology.nodeCount());
        expectEqual(graph.neighbours(), topology.neighbours(graph.rank()));
        expectWorking(graph);
    }

    private void expectNeighbours(Neighbours sources, Neighbours destinations) {
        try (DistributedGraph graph = world.distributedGraph(sources, destinations);
                DistributedGraph copy = graph.duplicate()) {
            expectEqual(topologyOf(graph), List.of(sources, destinations));
            expectEqual(topologyOf(copy), List.of(sources, destinations));
            expectEqual(graph.group(), world.group());
            expectWorking(copy);
        }
    }

    private void expectEdges(DistributedGraph graph, List<Edge> all) {
        try (graph) {
            expectEqual(graph.group(), world.group());
            expect(graph.sources().isWeighted() && graph.destinations().isWeighted(), "the graph is weighted");
            expectEqual(
                    edges(graph.sources(), (source, weight) -> new Edge(source, rank, weight)),
                    sorted(all.stream().filter(edge -> edge.destination() == rank)));
            expectEqual(
                    edges(graph.destinations(), (destination, weight) -> new Edge(rank, destination, weight)),
                    sorted(all.stream().filter(edge -> edge.source() == rank)));
        }
    }

    private static List<Edge> edges(Neighbours neighbours, BiFunction<Integer, Integer, Edge> edge) {
        return sorted(IntStream.range(0, neighbours.size())
                .mapToObj(i -> edge.apply(neighbours.ranks()[i], neighbours.weights()[i])));
    }

    private static List<Edge> sorted(Stream<Edge> edges) {
        return edges.sorted(Comparator.comparingInt(Edge::source)
                        .thenComparingInt(Edge::destination)
                        .thenComparingInt(Edge::weight))
                .toList();
    }

    /** The tags that a library uses for making one communicator must not meet those for the next. */
    @Case
    void manyGraphsFromOneParent() {
        try (Communicator parent = world.duplicate()) {
            for (int i = 0; i < 30; i++) {
                try (DistributedGraph graph = parent.distributedGraph(List.of(new Edge(rank, 0)))) {
                    expectEqual(graph.sources().size(), rank == 0 ? size : 0);
                }
            }
        }
    }
}
