package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * The request for a duplicate of a communicator. Every rank must take its {@link #communicator()}, and close that.
 *
 * @param <C> the kind of communicator
 */
@ProviderType
public interface Duplication<C extends AnyCommunicator> extends Request {
    /** Waits as {@link #await()} does, and gives the duplicate, which is the same object each time. */
    C communicator();
}
