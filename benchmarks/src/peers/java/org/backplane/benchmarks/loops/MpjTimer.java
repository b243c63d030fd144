package org.backplane.benchmarks.loops;

import java.io.IOException;
import mpi.MPI;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Timer;

/** The mpiJava API with ranks as threads: on MPJ Express's multicore device, and on the adapter. */
public final class MpjTimer extends Timer {
    public static void main(String[] args) throws IOException {
        MPI.Init(args);
        new MpjTimer().serve(MPI.COMM_WORLD.Rank());
        MPI.Finalize();
    }

    @Override
    protected void broadcast(int[] data) {
        MPI.COMM_WORLD.Bcast(data, 0, data.length, MPI.INT, 0);
    }

    @Override
    protected void run(Operation operation, double[] out, double[] in, int iterations) {
        int peer = 1 - MPI.COMM_WORLD.Rank();
        int count = out.length;
        for (int i = 0; i < iterations; i++) {
            if (operation == Operation.EXCHANGE) {
                MPI.COMM_WORLD.Sendrecv(out, 0, count, MPI.DOUBLE, peer, 0, in, 0, count, MPI.DOUBLE, peer, 0);
            } else if (operation == Operation.ALL_REDUCE) {
                MPI.COMM_WORLD.Allreduce(out, 0, in, 0, count, MPI.DOUBLE, MPI.SUM);
            } else {
                if (peer == 1) {
                    MPI.COMM_WORLD.Send(out, 0, count, MPI.DOUBLE, peer, 0);
                }
                MPI.COMM_WORLD.Recv(in, 0, count, MPI.DOUBLE, peer, 0);
                if (peer == 0) {
                    MPI.COMM_WORLD.Send(out, 0, count, MPI.DOUBLE, peer, 0);
                }
            }
        }
    }
}
