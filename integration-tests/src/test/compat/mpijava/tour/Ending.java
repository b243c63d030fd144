package tour;

import mpi.MPI;

/** Ends the job by an abort. */
public class Ending {
    public static void main(String[] args) {
        MPI.Init(args);
        MPI.COMM_WORLD.Abort(7);
        System.out.println("survived");
    }
}
