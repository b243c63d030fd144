package org.backplane.mpi.spi;

import java.util.Optional;
import org.backplane.mpi.Mpi;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The service that a provider registers if it can work. It carries the properties that {@link Mpi} names, and a
 * ranking; the core registers an {@code Mpi} service with the same.
 */
@ConsumerType
public interface MpiProvider {
    /** The framework or system property that names the provider to prefer, whatever the rankings. */
    String PREFERRED = "org.backplane.mpi.provider";

    /** The framework or system property that holds the folder of the one installation to use. */
    String PREFIX = "org.backplane.mpi.prefix";

    /**
     * The system property that, if it is {@code false} when the JVM exits, leaves MPI unfinalised. A rank that has
     * failed sets it, so as not to wait for the others.
     */
    String FINALIZE = "org.backplane.mpi.finalize";

    /**
     * Joins the job, initialising MPI unless this process has done so before.
     *
     * @param onExit what to run if the JVM exits while the back end is open; it refuses new calls and releases
     *     everything that is idle, without waiting
     */
    Backend open(Runnable onExit);

    /** Why this provider could not {@link #join} a job of some size, if it could not. Asking changes nothing. */
    default Optional<String> obstacle(int ranks) {
        return ranks == 1 ? Optional.empty() : Optional.of("it cannot join a job that is already running");
    }

    /**
     * As {@link #open}, on all ranks of a job that another provider runs, which keep their numbers. A failure here ends
     * the job.
     */
    default Backend join(Runnable onExit, RunningJob job) {
        return open(onExit);
    }
}
