package org.backplane.benchmarks.start;

import mpi.MPI;
import mpi.MPIException;

/** The same on Open MPI's Java binding. */
public final class OpenMpiStart {
    public static void main(String[] args) throws MPIException {
        MPI.InitThread(args, MPI.THREAD_MULTIPLE);
        MPI.COMM_WORLD.barrier();
        MPI.Finalize();
    }
}
