package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.blank;
import static tour.Everything.mine;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.nio.Buffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import mpi.Comm;
import mpi.Datatype;
import mpi.Intercomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;

/** Every collective call, blocking and started, on direct buffers and on arrays. */
final class Collectives {
    private static final int[] COUNTS = {1, 2, 2};
    private static final int[] PLACES = {5, 0, 3};

    static void run() throws MPIException {
        WORLD.iBarrier().waitFor();
        rooted();
        exchanges();
        reductions();
        neighbours("line", WORLD.createCart(new int[] {3}, new boolean[] {false}, false));
        int[] lower = IntStream.range(0, rank).toArray();
        int[] higher = IntStream.range(rank + 1, 3).toArray();
        neighbours("upwards", WORLD.createDistGraphAdjacent(lower, higher, MPI.INFO_NULL, false));
    }

    /** Rank 0 is one group, and the other two are the other. */
    static void between(Intercomm groups) throws MPIException {
        int root = new int[] {0, MPI.ROOT, MPI.PROC_NULL}[rank];
        int[] sent = rank == 0 ? new int[] {1, 2} : new int[] {rank + 1};
        int[] received = rank == 0 ? new int[] {2, 3} : new int[] {rank};
        int[] places = {4, 0};
        int[] shares = rank == 0 ? new int[] {3} : COUNTS;
        both(
                "inter bcast",
                (out, in) -> groups.bcast(out, 3, INT, root),
                (out, in) -> groups.iBcast(out, 3, INT, root));
        both(
                "inter gather",
                (out, in) -> groups.gather(out, 2, INT, in, 2, INT, root),
                (out, in) -> groups.iGather(out, 2, INT, in, 2, INT, root));
        both(
                "inter scatterv",
                (out, in) -> groups.scatterv(out, sent, places, INT, in, rank, INT, rank == 0 ? MPI.ROOT : 0),
                (out, in) -> groups.iScatterv(out, sent, places, INT, in, rank, INT, rank == 0 ? MPI.ROOT : 0));
        both(
                "inter reduce",
                (out, in) -> groups.reduce(out, in, 2, INT, MPI.SUM, root),
                (out, in) -> groups.iReduce(out, in, 2, INT, MPI.SUM, root));
        both(
                "inter allGather",
                (out, in) -> groups.allGather(out, 2, INT, in, 2, INT),
                (out, in) -> groups.iAllGather(out, 2, INT, in, 2, INT));
        both(
                "inter allToAllv",
                (out, in) -> groups.allToAllv(out, sent, places, INT, in, received, places, INT),
                (out, in) -> groups.iAllToAllv(out, sent, places, INT, in, received, places, INT));
        both(
                "inter allReduce",
                (out, in) -> groups.allReduce(out, in, 2, INT, MPI.SUM),
                (out, in) -> groups.iAllReduce(out, in, 2, INT, MPI.SUM));
        both(
                "inter reduceScatter",
                (out, in) -> groups.reduceScatter(out, in, shares, INT, MPI.SUM),
                (out, in) -> groups.iReduceScatter(out, in, shares, INT, MPI.SUM));
    }

    private static void rooted() throws MPIException {
        both("bcast", (out, in) -> WORLD.bcast(out, 3, INT, 1), (out, in) -> WORLD.iBcast(out, 3, INT, 1));
        both(
                "gather",
                (out, in) -> WORLD.gather(out, 2, INT, in, 2, INT, 1),
                (out, in) -> WORLD.iGather(out, 2, INT, in, 2, INT, 1));
        both("gather in place", (out, in) -> WORLD.gather(out, 2, INT, 1), (out, in) -> WORLD.iGather(out, 2, INT, 1));
        both(
                "gatherv",
                (out, in) -> WORLD.gatherv(out, COUNTS[rank], INT, in, COUNTS, PLACES, INT, 1),
                (out, in) -> WORLD.iGatherv(out, COUNTS[rank], INT, in, COUNTS, PLACES, INT, 1));
        both(
                "gatherv in place",
                (out, in) -> {
                    if (rank == 1) {
                        WORLD.gatherv(out, COUNTS, PLACES, INT, 1);
                    } else {
                        WORLD.gatherv(out, COUNTS[rank], INT, 1);
                    }
                },
                (out, in) -> rank == 1
                        ? WORLD.iGatherv(out, COUNTS, PLACES, INT, 1)
                        : WORLD.iGatherv(out, COUNTS[rank], INT, 1));
        both(
                "scatter",
                (out, in) -> WORLD.scatter(out, 2, INT, in, 2, INT, 1),
                (out, in) -> WORLD.iScatter(out, 2, INT, in, 2, INT, 1));
        both(
                "scatter in place",
                (out, in) -> WORLD.scatter(out, 2, INT, 1),
                (out, in) -> WORLD.iScatter(out, 2, INT, 1));
        both(
                "scatterv",
                (out, in) -> WORLD.scatterv(out, COUNTS, PLACES, INT, in, COUNTS[rank], INT, 1),
                (out, in) -> WORLD.iScatterv(out, COUNTS, PLACES, INT, in, COUNTS[rank], INT, 1));
        both(
                "scatterv in place",
                (out, in) -> {
                    if (rank == 1) {
                        WORLD.scatterv(out, COUNTS, PLACES, INT, 1);
                    } else {
                        WORLD.scatterv(out, COUNTS[rank], INT, 1);
                    }
                },
                (out, in) -> rank == 1
                        ? WORLD.iScatterv(out, COUNTS, PLACES, INT, 1)
                        : WORLD.iScatterv(out, COUNTS[rank], INT, 1));
        int[] all = new int[3];
        WORLD.gather(new int[] {rank + 1}, 1, INT, rank == 0 ? all : null, 1, INT, 0);
        see("null away from the root", all);
    }

    private static void exchanges() throws MPIException {
        int[] each = {COUNTS[rank], COUNTS[rank], COUNTS[rank]};
        int[] bytes = {20, 0, 12};
        Datatype[] types = {INT, INT, INT};
        both(
                "allGather",
                (out, in) -> WORLD.allGather(out, 2, INT, in, 2, INT),
                (out, in) -> WORLD.iAllGather(out, 2, INT, in, 2, INT));
        both(
                "allGather in place",
                (out, in) -> WORLD.allGather(out, 2, INT),
                (out, in) -> WORLD.iAllGather(out, 2, INT));
        both(
                "allGatherv",
                (out, in) -> WORLD.allGatherv(out, COUNTS[rank], INT, in, COUNTS, PLACES, INT),
                (out, in) -> WORLD.iAllGatherv(out, COUNTS[rank], INT, in, COUNTS, PLACES, INT));
        both(
                "allGatherv in place",
                (out, in) -> WORLD.allGatherv(out, COUNTS, PLACES, INT),
                (out, in) -> WORLD.iAllGatherv(out, COUNTS, PLACES, INT));
        both(
                "allToAll",
                (out, in) -> WORLD.allToAll(out, 2, INT, in, 2, INT),
                (out, in) -> WORLD.iAllToAll(out, 2, INT, in, 2, INT));
        both(
                "allToAllv",
                (out, in) -> WORLD.allToAllv(out, each, PLACES, INT, in, COUNTS, PLACES, INT),
                (out, in) -> WORLD.iAllToAllv(out, each, PLACES, INT, in, COUNTS, PLACES, INT));
        IntBuffer first = blank();
        IntBuffer second = blank();
        WORLD.allToAllw(mine(), each, bytes, types, first, COUNTS, bytes, types);
        WORLD.iAllToAllw(mine(), each, bytes, types, second, COUNTS, bytes, types)
                .waitFor();
        see("allToAllw", first, second);
    }

    private static void reductions() throws MPIException {
        both(
                "reduce",
                (out, in) -> WORLD.reduce(out, in, 3, INT, MPI.SUM, 1),
                (out, in) -> WORLD.iReduce(out, in, 3, INT, MPI.SUM, 1));
        both(
                "reduce in place",
                (out, in) -> WORLD.reduce(out, 3, INT, MPI.SUM, 1),
                (out, in) -> WORLD.iReduce(out, 3, INT, MPI.SUM, 1));
        both(
                "allReduce",
                (out, in) -> WORLD.allReduce(out, in, 3, INT, MPI.SUM),
                (out, in) -> WORLD.iAllReduce(out, in, 3, INT, MPI.SUM));
        both(
                "allReduce in place",
                (out, in) -> WORLD.allReduce(out, 3, INT, MPI.SUM),
                (out, in) -> WORLD.iAllReduce(out, 3, INT, MPI.SUM));
        both(
                "scan",
                (out, in) -> WORLD.scan(out, in, 3, INT, MPI.SUM),
                (out, in) -> WORLD.iScan(out, in, 3, INT, MPI.SUM));
        both(
                "scan in place",
                (out, in) -> WORLD.scan(out, 3, INT, MPI.SUM),
                (out, in) -> WORLD.iScan(out, 3, INT, MPI.SUM));
        both(
                "exScan",
                (out, in) -> WORLD.exScan(out, in, 3, INT, MPI.SUM),
                (out, in) -> WORLD.iExScan(out, in, 3, INT, MPI.SUM));
        both(
                "exScan in place",
                (out, in) -> WORLD.exScan(out, 3, INT, MPI.SUM),
                (out, in) -> WORLD.iExScan(out, 3, INT, MPI.SUM));
        both(
                "reduceScatter",
                (out, in) -> WORLD.reduceScatter(out, in, COUNTS, INT, MPI.SUM),
                (out, in) -> WORLD.iReduceScatter(out, in, COUNTS, INT, MPI.SUM));
        both(
                "reduceScatterBlock",
                (out, in) -> WORLD.reduceScatterBlock(out, in, 2, INT, MPI.SUM),
                (out, in) -> WORLD.iReduceScatterBlock(out, in, 2, INT, MPI.SUM));
        // In place, only the start of the buffer is specified.
        IntBuffer[] data = {mine(), mine(), mine(), mine()};
        WORLD.reduceScatter(data[0], COUNTS, INT, MPI.SUM);
        WORLD.iReduceScatter(data[1], COUNTS, INT, MPI.SUM).waitFor();
        WORLD.reduceScatterBlock(data[2], 2, INT, MPI.SUM);
        WORLD.iReduceScatterBlock(data[3], 2, INT, MPI.SUM).waitFor();
        see(
                "reduceScatter in place",
                Arrays.stream(data).map(ints -> ints.get(0)).toList());
    }

    private static void neighbours(String name, Comm comm) throws MPIException {
        int[] ones = {1, 1};
        both(
                name + " neighborAllGather",
                (out, in) -> comm.neighborAllGather(out, 2, INT, in, 2, INT),
                (out, in) -> comm.iNeighborAllGather(out, 2, INT, in, 2, INT));
        both(
                name + " neighborAllGatherv",
                (out, in) -> comm.neighborAllGatherv(out, 1, INT, in, ones, PLACES, INT),
                (out, in) -> comm.iNeighborAllGatherv(out, 1, INT, in, ones, PLACES, INT));
        both(
                name + " neighborAllToAll",
                (out, in) -> comm.neighborAllToAll(out, 2, INT, in, 2, INT),
                (out, in) -> comm.iNeighborAllToAll(out, 2, INT, in, 2, INT));
        both(
                name + " neighborAllToAllv",
                (out, in) -> comm.neighborAllToAllv(out, ones, PLACES, INT, in, ones, PLACES, INT),
                (out, in) -> comm.iNeighborAllToAllv(out, ones, PLACES, INT, in, ones, PLACES, INT));
        comm.free();
    }

    private static void both(String name, Blocking blocking, Started started) throws MPIException {
        IntBuffer out = mine();
        IntBuffer in = blank();
        blocking.run(out, in);
        see(name, out, in);
        out = mine();
        in = blank();
        started.run(out, in).waitFor();
        see(name + ", started", out, in);
    }

    interface Blocking {
        void run(Object out, Object in) throws MPIException;
    }

    interface Started {
        Request run(Buffer out, Buffer in) throws MPIException;
    }
}
