package org.backplane.benchmarks.job;

import java.nio.file.Path;
import org.backplane.mpi.Communicator;

/**
 * All that a contender is given to run one case.
 *
 * @param library the MPI library that the job runs on
 * @param peers the folder that the Makefile builds into
 * @param arrays whether the data is in the buffers' arrays, and not in their native memory
 */
public record Rig(
        Communicator world,
        Baseline baseline,
        Path library,
        Path peers,
        Case measured,
        boolean arrays,
        Buffer out,
        Buffer in) {
    /** This rank's file, in memory, which all contenders use. {@code families.c} makes the same name. */
    public static Path file() {
        return Path.of("/dev/shm/backplane-benchmark-" + ProcessHandle.current().pid());
    }

    /** The other rank. */
    public int peer() {
        return 1 - world.rank();
    }
}
