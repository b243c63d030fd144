package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * An operation whose arguments have been checked once, and that can run any number of times (section 3.9). Each run
 * reads its spans anew, and allocates nothing. Between runs the spans are the user's, and the request counts as
 * completed, with the outcome of its last run.
 */
@ProviderType
public interface PersistentRequest extends Request, AutoCloseable {
    /** Starts several requests, in the order given. */
    static void startAll(PersistentRequest... requests) {
        for (PersistentRequest request : requests) {
            request.start();
        }
    }

    /**
     * Starts a run, and returns at once.
     *
     * @throws MpiException of class {@link ErrorClass#REQUEST} if the last run is still under way, or this is closed
     */
    void start();

    /**
     * Lets go of the spans, as closing the communicator does too. It never waits: a receive under way is cancelled, and
     * any other run goes on. Closing again does nothing.
     */
    @Override
    void close();
}
