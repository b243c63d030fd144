package org.backplane.mpi.workers;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The service that runs a program on worker ranks, which are processes of this host.
 *
 * <p>The caller's process loads no MPI library and shares nothing with the workers, so whatever happens to them reaches
 * it as an exception. Any number of jobs may run at once. A bundle's jobs are cancelled when it releases the service,
 * and all jobs end when the caller's process does.
 */
@ProviderType
public interface Workers {
    /**
     * The framework or system property that holds the folder of the Backplane installation that runs the workers.
     * Without it, that is the one whose {@code backplane} command is on the path.
     */
    String HOME = "org.backplane.home";

    /**
     * Starts a job, which the caller closes, and returns at once. A job that cannot start, for want of its program
     * perhaps, fails as any other does.
     */
    WorkerJob start(Assignment assignment);
}
