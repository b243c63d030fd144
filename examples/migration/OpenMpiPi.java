import mpi.MPI;
import mpi.MPIException;

/** Integrates 4 / (1 + x * x) from 0 to 1, in Open MPI's API. Its argument is the number of steps. */
public class OpenMpiPi {
    public static void main(String[] args) throws MPIException {
        int steps = Integer.parseInt(MPI.Init(args)[0]);
        int rank = MPI.COMM_WORLD.getRank();
        double[] sum = {0};
        for (int i = rank; i < steps; i += MPI.COMM_WORLD.getSize()) {
            sum[0] += 4 / (1 + Math.pow((i + 0.5) / steps, 2)) / steps;
        }
        MPI.COMM_WORLD.reduce(sum, 1, MPI.DOUBLE, MPI.SUM, 0);
        if (rank == 0) {
            System.out.println("pi is about " + Math.round(sum[0] * 1e6) / 1e6);
        }
        MPI.Finalize();
    }
}
