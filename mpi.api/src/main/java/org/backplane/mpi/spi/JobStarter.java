package org.backplane.mpi.spi;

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
     * @throws Failure if the installation has no launcher
     */
    ProcessBuilder command(Job job);

    /**
     * The status of a job whose launcher has exited: 0, or that of the first rank to fail, where a signal counts as 128
     * plus its number.
     */
    default int status(Job job, int launcherStatus) {
        return launcherStatus;
    }

    /**
     * What to start.
     *
     * @param ranks the number of processes, which may exceed the number of cores
     * @param bind whether to bind each rank to a core
     * @param dynamic whether the job must be able to spawn and use ports, even if its ranks then listen on the network
     * @param hostfile the hosts, in the launcher's own format; without it the job stays on this host and off its
     *     network
     * @param scratch a private folder for the launcher's files, which the caller removes afterwards
     * @param command the program and the arguments of each rank, to be passed on unchanged
     */
    record Job(int ranks, boolean bind, boolean dynamic, Optional<Path> hostfile, Path scratch, List<String> command) {
        public Job {
            command = List.copyOf(command);
        }
    }
}
