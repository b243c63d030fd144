package tour;

import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.Status;

/**
 * Calls all of the mpiJava API on three ranks. Its arguments are a folder for the transcripts, and the optional topics.
 */
public class Everything {
    static Intracomm world;
    static int rank;

    /** The partner for messages. The last rank is its own. */
    static int other;

    public static void main(String[] args) throws Exception {
        see("before Init", MPI.Initialized());
        String[] own = MPI.Init(args);
        MPI.initThread(MPI.THREAD_MULTIPLE, 0, args);
        world = MPI.COMM_WORLD;
        rank = world.Rank();
        other = rank < 2 ? 1 - rank : rank;
        see("arguments", args.length - own.length, args[1], own[0].equals(args[3]), MPI.Initialized());
        // What the peer lacks, or never returns from.
        boolean beyond = List.of(own).contains("beyond");
        environment();
        Messages.run();
        Types.run();
        Packing.run(beyond);
        Collectives.run(beyond);
        Communicators.run();
        Programs.run(beyond);
        if (beyond) {
            ((Runnable) Class.forName("tour.Original").getConstructor().newInstance()).run();
        }
        Transcript.write(own[0], rank);
        MPI.Finalize();
    }

    private static void environment() throws IllegalAccessException {
        for (Field field : MPI.class.getFields()) {
            if (field.getType().isPrimitive()) {
                see(field.getName(), field.get(null));
            } else if (field.get(null) instanceof Op op) {
                see(field.getName(), op.opCode);
            }
        }
        see("threads", MPI.queryThread(), MPI.isMainThread());
        see(
                "clock",
                MPI.Wtime() <= MPI.Wtime(),
                MPI.Wtick() > 0,
                MPI.Get_processor_name().isEmpty(),
                new MPI().getClass().getName());
        MPI.Errorhandler_set(MPI.ERRORS_RETURN);
        see("handler", MPI.Errorhandler_get() == MPI.ERRORS_RETURN);
        see(
                "exceptions",
                new MPIException().getMessage(),
                new MPIException("why").getMessage(),
                new MPIException(new Error("cause")).getCause().getMessage());
        see("the largest tag", (Integer) world.Attr_get(MPI.TAG_UB) >= 32767);
        world.Attr_delete(MPI.HOST);
        attempt("a deleted attribute is refused", () -> world.Attr_get(MPI.HOST));
    }

    /** Eight numbers that tell the rank and the place. */
    static int[] mine() {
        return IntStream.range(0, 8).map(i -> 10 * (rank + 1) + i).toArray();
    }

    static int[] blank() {
        return new int[] {-1, -1, -1, -1, -1, -1, -1, -1};
    }

    static Note[] notes() {
        return Arrays.stream(mine()).mapToObj(n -> new Note("n" + n)).toArray(Note[]::new);
    }

    static String of(Status status) {
        return status.source + "/" + status.tag + "/" + status.count;
    }

    record Note(String text) implements java.io.Serializable {
        @Override
        public String toString() {
            return text;
        }
    }
}
