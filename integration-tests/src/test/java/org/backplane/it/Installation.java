package org.backplane.it;

import java.nio.file.Path;
import java.util.function.Supplier;

/** The MPI installations that {@code ./check} sets up. Asking for one's files makes it a {@link Prerequisite}. */
public enum Installation {
    /** Debian's. */
    OPEN_MPI_4(() -> Prerequisite.program("mpirun.openmpi")),
    /** From conda-forge. */
    OPEN_MPI_5(() -> Prerequisite.condaEnvironment("openmpi5").resolve("bin/mpirun"));

    private final Supplier<Path> launcher;

    Installation(Supplier<Path> launcher) {
        this.launcher = launcher;
    }

    /** Its {@code mpirun}. */
    public Path launcher() {
        return launcher.get();
    }

    /** The folder to give to {@code --mpi}. */
    public Path prefix() {
        return launcher().getParent().getParent();
    }
}
