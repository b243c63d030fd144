package tour;

import static mpi.MPI.INT;
import static tour.Everything.blank;
import static tour.Everything.mine;
import static tour.Everything.notes;
import static tour.Everything.rank;
import static tour.Everything.world;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.User_function;
import tour.Everything.Note;

/** Every collective call, on ints and on objects. */
final class Collectives {
    private static final int[] COUNTS = {1, 2, 2};
    private static final int[] PLACES = {5, 0, 3};

    /** It does not commute, and so shows the order of ranks. */
    private static final User_function JOIN = new User_function() {
        @Override
        public void Call(Object in, int from, Object inOut, int to, int count, Datatype type) {
            for (int i = 0; i < count; i++) {
                ((Note[]) inOut)[to + i] = new Note(((Note[]) in)[from + i] + "+" + ((Note[]) inOut)[to + i]);
            }
        }
    };

    @SuppressWarnings({"deprecation", "removal"})
    static void run(boolean objectReductions) {
        int[] each = {COUNTS[rank], COUNTS[rank], COUNTS[rank]};
        both("Bcast", true, (out, in, type, op) -> world.Bcast(out, 1, 3, type, 1));
        both("Gather", true, (out, in, type, op) -> world.Gather(out, 1, 2, type, in, 2, 2, type, 1));
        both(
                "Gatherv",
                true,
                (out, in, type, op) -> world.Gatherv(out, 1, COUNTS[rank], type, in, 2, COUNTS, PLACES, type, 1));
        both("Scatter", true, (out, in, type, op) -> world.Scatter(out, 1, 2, type, in, 2, 2, type, 1));
        both(
                "Scatterv",
                true,
                (out, in, type, op) -> world.Scatterv(out, 1, COUNTS, PLACES, type, in, 2, COUNTS[rank], type, 1));
        both("Allgather", true, (out, in, type, op) -> world.Allgather(out, 1, 2, type, in, 2, 2, type));
        both(
                "Allgatherv",
                true,
                (out, in, type, op) -> world.Allgatherv(out, 1, COUNTS[rank], type, in, 2, COUNTS, PLACES, type));
        both("Alltoall", true, (out, in, type, op) -> world.Alltoall(out, 1, 2, type, in, 2, 2, type));
        both(
                "Alltoallv",
                true,
                (out, in, type, op) -> world.Alltoallv(out, 1, each, PLACES, type, in, 2, COUNTS, PLACES, type));
        both("Reduce", objectReductions, (out, in, type, op) -> world.Reduce(out, 0, in, 0, 2, type, op, 1));
        both("Allreduce", objectReductions, (out, in, type, op) -> world.Allreduce(out, 0, in, 0, 2, type, op));
        both("Scan", objectReductions, (out, in, type, op) -> world.Scan(out, 0, in, 0, 2, type, op));
        both(
                "Reduce_scatter",
                objectReductions,
                (out, in, type, op) -> world.Reduce_scatter(out, 0, in, 0, COUNTS, type, op));
        int[] in = blank();
        world.Allreduce(mine(), 1, in, 2, 2, INT, MPI.SUM);
        see("Allreduce with offsets", in);
        Op digits = new Op(
                new User_function() {
                    @Override
                    public void Call(Object left, int from, Object right, int to, int count, Datatype type) {
                        for (int i = 0; i < count; i++) {
                            ((int[]) right)[to + i] += 100 * ((int[]) left)[from + i];
                        }
                    }
                },
                false);
        int[] ordered = blank();
        world.Allreduce(mine(), 0, ordered, 0, 2, INT, digits);
        see("a function that does not commute", ordered);
        Op op = new Op(JOIN, true, 99);
        Note[] joined = {new Note("b")};
        JOIN.Call(notes(), 1, joined, 0, 1, MPI.OBJECT);
        see("a user's operation", op.opCode, joined);
        op.free();
        op.finalize();
    }

    private static void both(String name, boolean objects, Call call) {
        attempt(name, () -> {
            int[][] data = {mine(), blank()};
            call.run(data[0], data[1], INT, MPI.SUM);
            return data;
        });
        if (objects) {
            attempt(name + " of objects", () -> {
                Note[][] data = {notes(), new Note[8]};
                call.run(data[0], data[1], MPI.OBJECT, new Op(JOIN, false));
                return data;
            });
        }
    }

    interface Call {
        void run(Object out, Object in, Datatype type, Op op);
    }
}
