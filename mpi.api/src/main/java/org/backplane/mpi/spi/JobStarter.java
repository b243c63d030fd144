package org.backplane.mpi.spi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Starts ranks as processes, with the launcher that belongs to a provider's library. A provider registers it as a
 * service with the same properties as its {@link MpiProvider}.
 */
@ConsumerType
public interface JobStarter {
    /**
     * Prepares the launcher's command line and environment. The caller sets its streams and starts it.
     *
     * @throws Failure if the installation has no launcher, or the job has an option that would keep it from working
     */
    ProcessBuilder command(Job job);

    /**
     * The status of a job whose launcher has exited: 0, or that of the first rank to fail, where a signal counts as 128
     * plus its number. While the launcher runs, this is asked with 0, and may tell of a failure that it has overlooked.
     */
    default int status(Job job, int launcherStatus) {
        return launcherStatus;
    }

    /** Whether a launcher that has exited with a signal's status was killed itself, and does not report a rank's. */
    default boolean wasKilled(Job job) {
        return false;
    }

    /**
     * What to start.
     *
     * @param ranks the number of processes, which may exceed the number of cores
     * @param bind whether to bind each rank to a core
     * @param dynamic whether the job must be able to spawn and use ports, even if its ranks then listen on the network
     * @param hostfile the hosts, in the format of Open MPI or of Hydra; without it the job stays on this host and off
     *     its network
     * @param options the user's own words for the launcher
     * @param scratch a private folder for the launcher's files, which the caller removes afterwards
     * @param command the program and the arguments of each rank, to be passed on unchanged
     */
    record Job(
            int ranks,
            boolean bind,
            boolean dynamic,
            Optional<Path> hostfile,
            List<String> options,
            Path scratch,
            List<String> command) {
        /** The name of the link from the scratch folder to {@link #sharedMemory()}. */
        public static final String SHARED_MEMORY = "shared-memory";

        public Job {
            options = List.copyOf(options);
            command = List.copyOf(command);
        }

        /** A private folder in this host's shared memory, if there can be one. The caller removes it too. */
        public Optional<Path> sharedMemory() {
            return Optional.of(scratch.resolve(SHARED_MEMORY)).filter(Files::isDirectory);
        }
    }
}
