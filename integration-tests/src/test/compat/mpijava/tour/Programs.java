package tour;

import static mpi.MPI.INT;
import static mpi.MPI.OBJECT;
import static tour.Everything.of;
import static tour.Everything.rank;
import static tour.Everything.world;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Prequest;
import mpi.Status;

/** The idioms of real programs, which combine what the other topics take one by one. */
final class Programs {
    private static final int WORK = 40;
    private static final int STOP = 41;

    static void run(boolean beyond) {
        attempt("one array for all", Programs::oneArray);
        attempt("rows", Programs::rows);
        if (beyond) {
            attempt("tiles", Programs::tiles);
        }
        attempt("a farm", () -> rank == 0 ? master() : worker());
        attempt("requests that are never freed", Programs::unfreed);
    }

    private static Object oneArray() {
        int[] data = IntStream.range(0, 6).map(i -> rank == 0 ? i : -1).toArray();
        world.Scatter(data, 0, 2, INT, data, 0, 2, INT, 0);
        data[0] *= 10;
        world.Gather(data, 0, 2, INT, data, 0, 2, INT, 0);
        return rank == 0 ? data : null;
    }

    /** The rows of a matrix are objects. */
    private static Object rows() {
        double[][] matrix = rank == 0 ? new double[][] {{1}, {2, 3}, {4, 5, 6}} : new double[3][];
        double[][] own = new double[1][];
        world.Scatter(matrix, 0, 1, OBJECT, own, 0, 1, OBJECT, 0);
        own[0] = Arrays.stream(own[0]).map(x -> x * x).toArray();
        world.Allgather(own, 0, 1, OBJECT, matrix, 0, 1, OBJECT);
        return matrix;
    }

    /** An upper bound lets a tile start at any element, and one tile lies before the offset. */
    private static Object tiles() {
        Datatype tile = Datatype.Struct(
                new int[] {1, 1}, new int[] {0, 1}, new Datatype[] {Datatype.Vector(2, 2, 4, INT), MPI.UB});
        tile.Commit();
        int[] own = new int[4];
        world.Scatterv(
                IntStream.range(0, 16).toArray(),
                2,
                new int[] {1, 1, 1},
                new int[] {8, -2, 0},
                tile,
                own,
                0,
                4,
                INT,
                0);
        return own;
    }

    private static Object master() {
        List<String> done = new ArrayList<>();
        for (int task = 0, stopped = 0; stopped < 2; task++) {
            Status asking = world.Probe(MPI.ANY_SOURCE, WORK);
            String[] results = new String[asking.Get_count(OBJECT)];
            world.Recv(results, 0, results.length, OBJECT, asking.source, WORK);
            done.addAll(List.of(results));
            world.Send(new Object[] {List.of(task)}, 0, 1, OBJECT, asking.source, task < 4 ? WORK : STOP);
            stopped += task < 4 ? 0 : 1;
        }
        return done.stream().sorted().toList();
    }

    private static Object worker() {
        String[] results = {"ready"};
        Object[] task = new Object[1];
        do {
            world.Send(results, 0, results.length, OBJECT, 0, WORK);
            Status order = world.Recv(task, 0, 1, OBJECT, 0, MPI.ANY_TAG);
            results = order.tag == STOP ? null : new String[] {"a" + task[0], "b" + task[0]};
        } while (results != null);
        return "stopped";
    }

    /** The API cannot free a persistent request, so one must not keep its array alive. */
    private static Object unfreed() {
        WeakReference<int[]> array = receiveTwice();
        System.gc();
        return array.get() == null;
    }

    private static WeakReference<int[]> receiveTwice() {
        int[] in = {0};
        Prequest receive = world.Recv_init(in, 0, 1, INT, rank, 42);
        for (int round = 1; round <= 2; round++) {
            receive.Start();
            world.Send(new int[] {round}, 0, 1, INT, rank, 42);
            see("run " + round + " of a request", of(receive.Wait()), in);
        }
        return new WeakReference<>(in);
    }
}
