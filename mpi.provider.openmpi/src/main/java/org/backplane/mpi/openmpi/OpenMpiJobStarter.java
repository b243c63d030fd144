package org.backplane.mpi.openmpi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.backplane.mpi.spi.JobStarter;

/** Starts a job with {@code mpirun}. */
record OpenMpiJobStarter(Path mpirun, int majorVersion) implements JobStarter {
    @Override
    public ProcessBuilder command(Job job) {
        List<String> command = new ArrayList<>(List.of(mpirun.toString(), "--allow-run-as-root", "--oversubscribe"));
        command.addAll(List.of("--bind-to", "none", "-n", Integer.toString(job.ranks())));
        command.addAll(job.command());
        return new ProcessBuilder(command);
    }
}
