package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.fails;
import static tour.Everything.mine;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.CartParms;
import mpi.Comm;
import mpi.DistGraphNeighbors;
import mpi.Freeable;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.Group;
import mpi.Info;
import mpi.Intercomm;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;

/** Groups, communicators and topologies. */
final class Communicators {
    static void run() throws MPIException {
        groups();
        plain();
        inter();
        grid();
        graphs();
    }

    private static int[] members(Group group) throws MPIException {
        return Group.translateRanks(group, IntStream.range(0, group.getSize()).toArray(), WORLD.getGroup());
    }

    private static void groups() throws MPIException {
        Group all = WORLD.getGroup();
        Group last = all.incl(new int[] {2, 1});
        Group reversed = all.rangeIncl(new int[][] {{2, 0, -1}});
        see(
                "groups",
                last.getRank(),
                members(reversed),
                members(all.excl(new int[] {1})),
                members(all.rangeExcl(new int[][] {{0, 2, 2}})));
        see(
                "sets",
                members(Group.union(last, all)),
                members(Group.intersection(all, last)),
                members(Group.difference(all, last)));
        see(
                "compare groups",
                Group.compare(all, all),
                Group.compare(all, reversed),
                Group.compare(last, MPI.GROUP_EMPTY));
        see("translate", Group.translateRanks(all, new int[] {0, 1, 2, MPI.PROC_NULL}, last));
        Intracomm some = WORLD.create(last);
        Intracomm among = WORLD.createGroup(reversed, 3);
        see("create", some.isNull(), among.getRank());
        last.free();
        see("freed group", last.isNull());
    }

    private static void plain() throws MPIException {
        Comm comm = WORLD;
        describe("Comm", comm, comm.dup(), comm.clone(), comm.dupWithInfo(new Info()), comm.iDup());
        describe("Intracomm", WORLD, WORLD.dup(), WORLD.clone(), WORLD.dupWithInfo(new Info()), WORLD.iDup());
        Intracomm turned = WORLD.split(0, -rank);
        turned.setName("turned");
        turned.setInfo(new Info());
        see(
                "split",
                turned.getRank(),
                turned.getName(),
                WORLD.getName(),
                turned.getInfo().isNull(),
                Comm.compare(WORLD, turned),
                WORLD.split(rank == 0 ? MPI.UNDEFINED : 0, 0).isNull());
        see("splitType", WORLD.splitType(Comm.TYPE_SHARED, -rank, MPI.INFO_NULL).getRank(), MPI.COMM_SELF.getSize());
        turned.callErrhandler(MPI.ERR_OTHER);
        MPI.COMM_SELF.setErrhandler(turned.getErrhandler());
        fails("an inherited handler", () -> MPI.COMM_SELF.send(mine(), 1, INT, 1, 0));
        ((Freeable) turned).free();
        fails("a freed communicator", turned::getRank);
        fails("freeing the world", WORLD::free);
    }

    /** The last duplicate is still under way. */
    private static void describe(String name, Comm original, Comm... copies) throws MPIException {
        copies[copies.length - 1].getRequest().waitFor();
        List<Object> found = new ArrayList<>();
        for (Comm copy : copies) {
            found.add(List.of(
                    copy.getClass().getName(), Comm.compare(original, copy), copy.getTopology(), copy.isInter()));
            copy.free();
        }
        see("duplicates of " + name, found);
    }

    private static void inter() throws MPIException {
        Intercomm both = WORLD.createIntercomm(WORLD.split(Math.min(rank, 1), 0), 0, rank == 0 ? 1 : 0, 5);
        describe("Intercomm", both, both.dup(), both.clone(), both.dupWithInfo(new Info()), both.iDup());
        Collectives.between(both);
        see(
                "intercommunicator",
                both.getRemoteSize(),
                members(both.getRemoteGroup()),
                both.merge(rank == 0).getRank(),
                Intercomm.getParent().isNull());
        both.free();
    }

    private static void grid() throws MPIException {
        int[] dims = {0, 3, 0};
        CartComm.createDims(24, dims);
        CartComm grid = WORLD.createCart(new int[] {3, 1}, new boolean[] {false, true}, false);
        describe("CartComm", grid, grid.dup(), grid.clone(), grid.dupWithInfo(new Info()), grid.iDup());
        CartParms topo = grid.getTopo();
        ShiftParms shift = grid.shift(0, 1);
        see(
                "grid",
                dims,
                topo.getDimCount(),
                topo.getDim(0),
                topo.getPeriod(1),
                topo.getCoord(0),
                grid.getRank(new int[] {1, 4}),
                grid.getCoords(1),
                shift.getRankSource(),
                shift.getRankDest());
        see(
                "parts of a grid",
                grid.sub(new boolean[] {false, true}).getSize(),
                grid.sub(new boolean[] {true, false}).getRank(),
                WORLD.createCart(new int[] {3}, new boolean[] {true}, false)
                        .shift(0, -1)
                        .getRankDest(),
                grid.map(new int[] {1}, new boolean[1]),
                WORLD.createCart(new int[] {2}, new boolean[1], false).isNull());
    }

    private static void graphs() throws MPIException {
        GraphComm graph = WORLD.createGraph(new int[] {1, 3, 4}, new int[] {1, 2, 0, 1}, false);
        describe("GraphComm", graph, graph.dup(), graph.clone(), graph.dupWithInfo(new Info()), graph.iDup());
        GraphParms dims = graph.getDims();
        see(
                "graph",
                dims.getIndexCount(),
                dims.getIndex(1),
                dims.getEdgeCount(),
                dims.getEdge(0),
                graph.getNeighbors(1),
                graph.map(new int[] {0}, new int[0]));
        int[] me = {rank};
        int[] you = {(rank + 1) % 3};
        int[] before = {(rank + 2) % 3};
        int[] one = {1};
        edges("weighted edges", WORLD.createDistGraph(me, one, you, new int[] {rank + 4}, MPI.INFO_NULL, false));
        edges("edges", WORLD.createDistGraph(me, one, you, MPI.INFO_NULL, false));
        edges(
                "weighted neighbours",
                WORLD.createDistGraphAdjacent(
                        before, new int[] {before[0] + 4}, you, new int[] {rank + 4}, MPI.INFO_NULL, false));
        edges("neighbours", WORLD.createDistGraphAdjacent(before, you, MPI.INFO_NULL, false));
    }

    private static void edges(String name, GraphComm graph) throws MPIException {
        DistGraphNeighbors edges = graph.getDistGraphNeighbors();
        see(
                name,
                graph.getTopology(),
                edges.getInDegree(),
                edges.getOutDegree(),
                edges.getSource(0),
                edges.getDestination(0),
                edges.isWeighted() ? List.of(edges.getSourceWeight(0), edges.getDestinationWeight(0)) : "unweighted");
        graph.free();
    }
}
