package org.backplane.mpi.compat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.RankOrder;
import org.backplane.mpi.Topological;
import org.jspecify.annotations.Nullable;

/** Grids and graphs, from and to the arrays in which the two APIs describe them. */
public final class Topologies {
    private Topologies() {}

    public static @Nullable Cartesian grid(Communicator parent, int[] lengths, boolean[] periodic, boolean reorder) {
        List<Axis> axes = IntStream.range(0, lengths.length)
                .mapToObj(i -> new Axis(lengths[i], periodic[i]))
                .toList();
        return parent.cartesian(axes, order(reorder)).orElse(null);
    }

    public static @Nullable Graph graph(Communicator parent, int[] index, int[] edges, boolean reorder) {
        int used = index.length == 0 ? 0 : Math.min(edges.length, index[index.length - 1]);
        return parent.graph(GraphTopology.fromIndex(index, Arrays.copyOf(edges, used)), order(reorder))
                .orElse(null);
    }

    public static RankOrder order(boolean reorder) {
        return reorder ? RankOrder.REORDER : RankOrder.KEEP;
    }

    public static int[] lengths(Cartesian grid) {
        return grid.axes().stream().mapToInt(Axis::length).toArray();
    }

    public static boolean[] periods(Cartesian grid) {
        boolean[] periods = new boolean[grid.axes().size()];
        for (int i = 0; i < periods.length; i++) {
            periods[i] = grid.axes().get(i).periodic();
        }
        return periods;
    }

    public static Cartesian subGrid(Cartesian grid, boolean[] kept) {
        return grid.subGrid(IntStream.range(0, grid.axes().size())
                .filter(axis -> kept[axis])
                .toArray());
    }

    /** Fills in the lengths that are 0. */
    public static void balance(int ranks, int[] lengths) {
        System.arraycopy(Axis.balancedLengths(ranks, lengths), 0, lengths, 0, lengths.length);
    }

    /** This rank's place in a topology with the product of some lengths as its size, where ranks keep their order. */
    public static int place(AnyCommunicator parent, int undefined, int... lengths) {
        int size = Arrays.stream(lengths).reduce(1, Math::multiplyExact);
        if (size < 0 || size > parent.size()) {
            throw Refusal.of(
                    ErrorClass.TOPOLOGY,
                    "a topology of " + size + " ranks does not fit a communicator of " + parent.size());
        }
        return parent.rank() < size ? parent.rank() : undefined;
    }

    static int sources(Topological topology) {
        return topology instanceof DistributedGraph graph ? graph.sources().size() : destinations(topology);
    }

    static int destinations(Topological topology) {
        if (topology instanceof Cartesian grid) {
            return 2 * grid.axes().size();
        }
        return topology instanceof Graph graph
                ? graph.neighbours().length
                : ((DistributedGraph) topology).destinations().size();
    }
}
