package tour;

import static tour.Everything.notes;
import static tour.Everything.rank;
import static tour.Everything.world;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.util.stream.IntStream;
import mpi.CartParms;
import mpi.Cartcomm;
import mpi.Comm;
import mpi.GraphParms;
import mpi.Graphcomm;
import mpi.Group;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.ShiftParms;
import tour.Everything.Note;

/** Groups, communicators and topologies. */
final class Communicators {
    static void run() {
        groups();
        plain();
        grid();
        graph();
    }

    private static int[] members(Group group) {
        return Group.Translate_ranks(group, IntStream.range(0, group.Size()).toArray(), world.Group());
    }

    @SuppressWarnings({"deprecation", "removal"})
    private static void groups() {
        Group all = world.Group();
        Group last = all.Incl(new int[] {2, 1});
        Group reversed = all.Range_incl(new int[][] {{2, 0, -1}});
        see(
                "groups",
                last.Rank(),
                world.group.Size(),
                members(reversed),
                members(all.Excl(new int[] {1})),
                members(all.Range_excl(new int[][] {{0, 2, 2}})));
        see(
                "sets",
                members(Group.Union(last, all)),
                members(Group.Intersection(all, last)),
                members(Group.Difference(all, last)));
        see("compare groups", Group.Compare(all, all), Group.Compare(all, reversed), Group.Compare(last, all));
        see("Create", world.Create(reversed).Rank());
        see("no communicator", world.Create(last) == MPI.COMM_NULL);
        last.free();
        last.finalize();
    }

    private static void plain() {
        Intracomm copy = (Intracomm) world.clone();
        Intracomm turned = world.Split(0, 2 - rank);
        see(
                "communicators",
                Comm.Compare(world, world),
                Comm.Compare(world, copy),
                turned.Rank(),
                copy.Size(),
                copy.Test_inter(),
                copy.Topo_test(),
                MPI.COMM_SELF.Size());
        copy.Free();
        Intercomm both = world.Create_intercomm(world.Split(Math.min(rank, 1), rank), 0, rank == 0 ? 1 : 0, 5);
        Note[] in = new Note[1];
        if (rank != 1) {
            int remote = rank == 0 ? 1 : 0;
            both.Sendrecv(notes(), 0, 1, MPI.OBJECT, remote, 0, in, 0, 1, MPI.OBJECT, remote, 0);
        }
        see("Intercomm", both.Test_inter(), both.Remote_size(), members(both.Remote_group()), in);
        attempt("Merge", () -> both.Merge(rank == 0).Rank());
    }

    private static void grid() {
        int[] dims = {0, 3, 0};
        Cartcomm.Dims_create(24, dims);
        see("Dims_create", dims);
        Cartcomm grid = world.Create_cart(new int[] {3, 1}, new boolean[] {false, true}, false);
        CartParms topo = grid.Get();
        ShiftParms shift = grid.Shift(0, 1);
        see(
                "grid",
                grid.Topo_test(),
                topo.dims,
                topo.periods,
                topo.coords,
                grid.Rank(new int[] {1, 0}),
                grid.Coords(1),
                shift.rank_source,
                shift.rank_dest);
        attempt("Sub", () -> grid.Sub(new boolean[] {false, true}).Size());
        attempt(
                "a ring",
                () -> world.Create_cart(new int[] {3}, new boolean[] {true}, false)
                        .Shift(0, 1)
                        .rank_source);
        attempt("a smaller grid", () -> world.Create_cart(new int[] {2}, new boolean[1], false) == null);
        attempt("Map", () -> grid.Map(new int[] {1}, new boolean[1]));
        attempt("a copy of a grid", () -> grid.clone().getClass().getName());
    }

    private static void graph() {
        Graphcomm graph = world.Create_graph(new int[] {1, 3, 4}, new int[] {1, 2, 0, 1}, false);
        GraphParms parms = graph.Get();
        see(
                "graph",
                graph.Topo_test(),
                parms.index,
                parms.edges,
                graph.Neighbours(1),
                graph.Map(new int[] {1, 2}, new int[] {1, 0}),
                new GraphParms().getClass().getName());
    }
}
