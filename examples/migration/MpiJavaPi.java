import mpi.MPI;

/** Integrates 4 / (1 + x * x) from 0 to 1, in the mpiJava API. Its argument is the number of steps. */
public class MpiJavaPi {
    public static void main(String[] args) {
        int steps = Integer.parseInt(MPI.Init(args)[0]);
        int rank = MPI.COMM_WORLD.Rank();
        double[] sums = {0, 0};
        for (int i = rank; i < steps; i += MPI.COMM_WORLD.Size()) {
            sums[0] += 4 / (1 + Math.pow((i + 0.5) / steps, 2)) / steps;
        }
        MPI.COMM_WORLD.Reduce(sums, 0, sums, 1, 1, MPI.DOUBLE, MPI.SUM, 0);
        if (rank == 0) {
            System.out.println("pi is about " + Math.round(sums[1] * 1e6) / 1e6);
        }
        MPI.Finalize();
    }
}
