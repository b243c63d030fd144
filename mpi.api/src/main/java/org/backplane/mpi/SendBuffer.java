package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/** The copies that {@linkplain SendMode#BUFFERED buffered} sends through one {@link Mpi} have made, until delivered. */
@ProviderType
public interface SendBuffer {
    /** The most bytes that may be undelivered, which is at first 256 MiB. Memory is taken only as it is needed. */
    long capacity();

    /** Sets the capacity for later sends, to 0 or more. */
    void setCapacity(long bytes);

    /**
     * Waits until the messages that are here now have been delivered.
     *
     * @throws MpiException of class {@link ErrorClass#INTERRUPTED}, and then they go on
     */
    void flush();
}
