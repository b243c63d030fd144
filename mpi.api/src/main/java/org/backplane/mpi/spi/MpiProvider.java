package org.backplane.mpi.spi;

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
}
