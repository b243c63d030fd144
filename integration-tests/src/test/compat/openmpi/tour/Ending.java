package tour;

import static mpi.MPI.INT;

import mpi.MPI;
import mpi.MPIException;

/** Ends the job by an abort, or by a failure under the default error handler. */
public class Ending {
    public static void main(String[] args) throws MPIException {
        if (MPI.Init(args)[0].equals("abort")) {
            MPI.COMM_WORLD.abort(7);
        }
        MPI.COMM_WORLD.send(new int[1], 1, INT, 99, 0);
        System.out.println("survived");
    }
}
