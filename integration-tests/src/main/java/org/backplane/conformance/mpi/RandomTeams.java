package org.backplane.conformance.mpi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Intercommunicator.Side;
import org.backplane.mpi.RankOrder;
import org.backplane.mpi.Shift;
import org.jspecify.annotations.Nullable;

/**
 * One random step that makes new teams out of a team. Every process works out who is in them, and the team's members
 * also make the real communicators.
 *
 * @param real the team's communicator, or null in a process outside the team
 */
record RandomTeams(
        Random random, Simulation.Slices slices, @Nullable Communicator real) {
    Made run() {
        return switch (random.nextInt(6)) {
            case 0 -> split();
            case 1 -> create();
            case 2 -> graph();
            case 3 -> grid();
            default -> size() > 1 ? merge() : split();
        };
    }

    /** Ranks of color 0 take no part. Keys often tie. */
    private Made split() {
        int[] colors = random.ints(size(), 0, 7).map(draw -> (draw + 3) / 4).toArray();
        int[] keys = keys();
        List<Group> teams = List.of(ordered(rank -> colors[rank] == 1, keys), ordered(rank -> colors[rank] == 2, keys));
        if (real == null) {
            return new Made("split", teams, null);
        }
        int color = colors[real.rank()];
        return new Made(
                "split",
                teams,
                real.splitIf(color != 0, color, keys[real.rank()]).orElse(null));
    }

    private Made create() {
        int left = random.nextInt(2 * size());
        Group team = ordered(rank -> rank != left, keys());
        return new Made(
                "create", List.of(team), real == null ? null : real.create(team).orElse(null));
    }

    private Made graph() {
        List<Group> same = List.of(slices.team);
        int[] targets = random.ints(size(), 0, size()).toArray();
        if (random.nextBoolean()) {
            return new Made("graph", same, real == null ? null : real.graph(Fixture.ring(size())));
        }
        return new Made(
                "distributedGraph",
                same,
                real == null ? null : real.distributedGraph(List.of(new Edge(real.rank(), targets[real.rank()]))));
    }

    /** Shifts data along the rows of a grid that may leave ranks out, and then keeps each row as a team. */
    private Made grid() {
        int columns = 1 + random.nextInt(size());
        int rows = size() / columns;
        boolean periodic = random.nextBoolean();
        int distance = random.nextInt(5) - 2;
        for (int rank = 0; rank < rows * columns; rank++) {
            int column = rank % columns + distance;
            if (periodic || (column >= 0 && column < columns)) {
                slices.copy(rank, 0, rank - rank % columns + Math.floorMod(column, columns), 0);
            }
        }
        List<Group> teams = IntStream.range(0, rows)
                .mapToObj(row -> ordered(rank -> rank / columns == row, new int[size()]))
                .toList();
        List<Axis> axes = List.of(Axis.bounded(rows), new Axis(columns, periodic));
        try (Cartesian grid =
                real == null ? null : real.cartesian(axes, RankOrder.KEEP).orElse(null)) {
            if (grid == null) {
                return new Made("grid", teams, null);
            }
            Shift shift = grid.shift(1, distance);
            grid.sendReceive(slices.input(0, 1), shift.destination(), 1, slices.output(0, 1), shift.source(), 1);
            return new Made("grid", teams, grid.subGrid(1));
        }
    }

    /** Divides the team in two, gathers across the gap, and joins the two again, the later ranks first. */
    private Made merge() {
        int cut = 1 + random.nextInt(size() - 1);
        int[] keys = keys();
        Group high = ordered(rank -> rank < cut, keys);
        Group low = ordered(rank -> rank >= cut, keys);
        gatherAcross(high, low);
        gatherAcross(low, high);
        List<Group> teams = List.of(low.union(high));
        if (real == null) {
            return new Made("merge", teams, null);
        }
        boolean isHigh = real.rank() < cut;
        Group remote = isHigh ? low : high;
        try (Communicator side = real.split(isHigh ? 1 : 0, keys[real.rank()]);
                Intercommunicator across = side.intercommunicator(0, real, rankOf(remote, 0), 2)) {
            across.allGather(slices.input(0, 1), slices.output(0, remote.size()));
            return new Made("merge", teams, across.merge(isHigh ? Side.HIGH : Side.LOW));
        }
    }

    private void gatherAcross(Group sources, Group targets) {
        for (int source = 0; source < sources.size(); source++) {
            for (int target = 0; target < targets.size(); target++) {
                slices.copy(rankOf(sources, source), 0, rankOf(targets, target), source);
            }
        }
    }

    /** The rank in the whole team of a part's member. */
    private int rankOf(Group part, int member) {
        return slices.team.rankOf(part.process(member)).orElseThrow();
    }

    /** Some of the team's ranks, by key and then by rank. */
    private Group ordered(IntPredicate chosen, int[] keys) {
        List<Integer> ranks = new ArrayList<>(
                IntStream.range(0, size()).filter(chosen).boxed().toList());
        ranks.sort(Comparator.comparingInt(rank -> keys[rank]));
        return Group.of(ranks.stream().mapToInt(slices.team::process).toArray());
    }

    private int[] keys() {
        return random.ints(size(), -1, 2).toArray();
    }

    private int size() {
        return slices.team.size();
    }

    /** New teams, of which some may be empty, and the communicator of the one that has this process. */
    record Made(String how, List<Group> teams, @Nullable Communicator real) {}
}
