package tour;

import static mpi.MPI.INT;
import static tour.Everything.WORLD;
import static tour.Everything.ints;
import static tour.Everything.rank;
import static tour.Transcript.see;

import java.nio.IntBuffer;
import java.util.stream.IntStream;
import mpi.CartComm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.ShiftParms;

/** The idioms of real programs, which combine what the other topics take one by one. */
final class Programs {
    static void run() throws MPIException {
        tiles();
        halos();
    }

    /**
     * Three of the four tiles of a matrix are dealt out and collected. They start at any element, so items interleave.
     */
    private static void tiles() throws MPIException {
        int side = 512;
        int half = side / 2;
        Datatype tile = Datatype.createResized(Datatype.createVector(half, half, side, INT), 0, Integer.BYTES);
        tile.commit();
        int[] ones = {1, 1, 1};
        int[] corners = {half * side + half, 0, half};
        IntBuffer matrix = ints(IntStream.range(0, side * side).toArray());
        IntBuffer own = MPI.newIntBuffer(half * half);
        WORLD.scatterv(matrix, ones, corners, tile, own, half * half, INT, 0);
        IntStream.range(0, half * half).forEach(i -> own.put(i, -own.get(i)));
        WORLD.gatherv(own, half * half, INT, matrix, ones, corners, tile, 0);
        see("tiles", own.get(0), own.get(half), matrix.hashCode());
    }

    /** Columns go round a ring, from slices and a type that are made at each step and never freed. */
    private static void halos() throws MPIException {
        int width = 4;
        CartComm ring = WORLD.createCart(new int[] {3}, new boolean[] {true}, false);
        ShiftParms sides = ring.shift(0, 1);
        IntBuffer field =
                ints(IntStream.range(0, 3 * width).map(i -> 100 * rank + i).toArray());
        IntBuffer sum = ints(0);
        for (int step = 0; step < 4; step++) {
            Datatype column = Datatype.createVector(3, 1, width, INT);
            column.commit();
            Request.waitAll(new Request[] {
                ring.iRecv(MPI.slice(field, 0), 1, column, sides.getRankSource(), 0),
                ring.iRecv(MPI.slice(field, 3), 1, column, sides.getRankDest(), 1),
                ring.iSend(MPI.slice(field, 2), 1, column, sides.getRankDest(), 0),
                ring.iSend(MPI.slice(field, 1), 1, column, sides.getRankSource(), 1)
            });
            field.clear();
            for (int at = 0; at < field.capacity(); at += width) {
                field.put(at + 1, field.get(at + 1) + field.get(at));
                field.put(at + 2, field.get(at + 2) - field.get(at + 3));
            }
            ring.allReduce(field, sum, 1, INT, MPI.SUM);
        }
        see("halos", field, sum);
    }
}
