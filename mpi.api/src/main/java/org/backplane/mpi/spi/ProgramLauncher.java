package org.backplane.mpi.spi;

import java.util.List;
import org.backplane.mpi.Spawn;
import org.osgi.annotation.versioning.ConsumerType;

/** The service by which whoever has started a rank tells how to start more. Without it no program can be spawned. */
@ConsumerType
@FunctionalInterface
public interface ProgramLauncher {
    /**
     * The environment variable that may name a file for the first spawned process that fails. It writes one line: its
     * exit status, a space, and words for the user. The job is then ended.
     */
    String FAILURE_FILE = "BACKPLANE_CHILD_FAILURE";

    /**
     * The words that start one rank of a program: a command line, or if ranks are threads, what
     * {@link ThreadJob.SpawnedBody} is to get.
     *
     * @throws Failure if there is no such program
     */
    List<String> command(Spawn program);
}
