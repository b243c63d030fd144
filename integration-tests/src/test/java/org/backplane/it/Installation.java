package org.backplane.it;

import java.nio.file.Path;
import java.util.function.Supplier;

/** The MPI installations that {@code ./check} sets up. Asking for one's files makes it a {@link Prerequisite}. */
public enum Installation {
    /** Debian's. */
    OPEN_MPI_4(() -> Prerequisite.program("mpirun.openmpi")),
    /** From conda-forge. */
    OPEN_MPI_5(() -> Prerequisite.condaEnvironment("openmpi5").resolve("bin/mpirun")),
    /** Debian's, which shares its folder with Open MPI. */
    MPICH_4("mpich:", () -> Prerequisite.program("mpiexec.mpich")),
    /** From conda-forge, as are the rest. */
    MPICH_5(() -> Prerequisite.condaEnvironment("mpich5").resolve("bin/mpiexec")),
    /** The other library in the folder of MPICH 5. */
    STANDARD_ABI("abi:", MPICH_5::launcher),
    INTEL_MPI(() -> Prerequisite.condaEnvironment("impi").resolve("bin/mpiexec"));

    private final String qualifier;
    private final Supplier<Path> launcher;

    Installation(Supplier<Path> launcher) {
        this("", launcher);
    }

    Installation(String qualifier, Supplier<Path> launcher) {
        this.qualifier = qualifier;
        this.launcher = launcher;
    }

    /** Its {@code mpirun}. */
    public Path launcher() {
        return launcher.get();
    }

    /** What to give to {@code --mpi}. */
    public String option() {
        return qualifier + prefix();
    }

    public Path prefix() {
        return launcher().getParent().getParent();
    }
}
