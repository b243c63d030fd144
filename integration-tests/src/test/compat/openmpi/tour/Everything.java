package tour;

import static mpi.MPI.INT;
import static tour.Transcript.attempt;
import static tour.Transcript.see;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/**
 * Calls all of Open MPI's Java API on three ranks. Its arguments are a folder for the transcripts, and the optional
 * topics.
 */
public class Everything {
    static final Intracomm WORLD = MPI.COMM_WORLD;
    static int rank;

    /** The partner for messages. The last rank is its own. */
    static int other;

    public static void main(String[] args) throws Exception {
        see("before Init", MPI.isInitialized(), MPI.isFinalized());
        attempt("a call before Init is refused", WORLD::getRank);
        see("InitThread", MPI.InitThread(args, MPI.THREAD_SERIALIZED) >= MPI.THREAD_SERIALIZED);
        rank = WORLD.getRank();
        other = rank < 2 ? 1 - rank : rank;
        WORLD.setErrhandler(MPI.ERRORS_RETURN);
        Environment.run();
        Messages.run();
        Types.run();
        Collectives.run();
        Communicators.run();
        Programs.run();
        List<String> topics = List.of(args);
        if (topics.contains("files")) {
            Storage.run(args[0]);
        }
        if (topics.contains("windows")) {
            Windows.run();
        }
        if (topics.contains("spawn")) {
            Processes.spawn();
        }
        if (topics.contains("ports")) {
            Processes.meet();
        }
        MPI.Finalize();
        see("after Finalize", MPI.isInitialized(), MPI.isFinalized());
        Transcript.write(args[0], rank);
    }

    static IntBuffer ints(int... values) {
        return MPI.newIntBuffer(values.length).put(values).clear();
    }

    /** Eight numbers that tell the rank and the place. */
    static IntBuffer mine() {
        return ints(IntStream.range(0, 8).map(i -> 10 * (rank + 1) + i).toArray());
    }

    static IntBuffer blank() {
        return ints(-1, -1, -1, -1, -1, -1, -1, -1);
    }

    static String of(Status status) throws MPIException {
        return status.getSource() + "/" + status.getTag() + "/" + status.getCount(INT);
    }

    static void fails(String label, Action action) {
        try {
            action.run();
            see(label, "no failure");
        } catch (MPIException e) {
            see(label, e.getErrorClass(), e.getErrorCode() != MPI.SUCCESS);
        }
    }

    interface Action {
        void run() throws MPIException;
    }
}
