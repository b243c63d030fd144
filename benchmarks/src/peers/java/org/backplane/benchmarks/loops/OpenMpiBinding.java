package org.backplane.benchmarks.loops;

import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import java.util.Map;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import org.backplane.benchmarks.job.Rig;

/** Open MPI's own Java binding, which {@code join.c} lets into the running job. */
final class OpenMpiBinding {
    private static final int RTLD_NOW = 0x2;
    private static final int RTLD_DEEPBIND = 0x8;

    /** JNA closes a library that is not reachable. */
    private static NativeLibrary join;

    private OpenMpiBinding() {}

    static Intracomm world(Rig rig) throws MPIException {
        // Opened before the binding opens it, and so that its symbols come before those that Open MPI has made global.
        join = NativeLibrary.getInstance(
                rig.peers().resolve("libmpi_java.so").toString(),
                Map.of(Library.OPTION_OPEN_FLAGS, RTLD_NOW | RTLD_DEEPBIND));
        try {
            MPI.queryThread();
        } catch (MPIException notSetUp) {
            // Both of its contenders share the binding, and it has no other way to say that it needs this.
            MPI.InitThread(new String[0], MPI.THREAD_MULTIPLE);
        }
        return MPI.COMM_WORLD;
    }
}
