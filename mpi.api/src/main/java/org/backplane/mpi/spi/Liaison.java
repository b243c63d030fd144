package org.backplane.mpi.spi;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The service that makes a job's ranks the workers of a process outside MPI. The job has one rank more than there are
 * workers. That is the last, and it relays the outsider's calls.
 */
@ConsumerType
public interface Liaison {
    /** The framework property that holds the path of the outsider's socket, in a folder that is the job's own. */
    String CALLER = "org.backplane.mpi.caller";

    /** On a worker: gives a back end whose world lacks the last rank, which becomes its parent. Collective. */
    Backend forWorker(Backend whole);

    /** On a worker: says that it will make no more calls. Closing its back end says so too. */
    void leave();

    /**
     * On the last rank: serves the outsider until it and the workers are done.
     *
     * @throws IOException if the outsider has gone
     */
    void relay(MpiProvider provider) throws IOException, InterruptedException;
}
