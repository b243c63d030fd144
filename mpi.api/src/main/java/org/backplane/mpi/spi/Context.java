package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A provider's communicator. It is thread-safe; the work is done by its channels. */
@ConsumerType
public interface Context {
    int rank();

    int size();

    /** The size of the remote group, or 0 if this is not an inter-communicator. */
    int remoteSize();

    /** Makes a channel. There is one for each call that is under way at the same time. */
    Channel openChannel();

    /** Frees the communicator and its channels without waiting. Its transfers are all complete or abandoned. */
    void free();
}
