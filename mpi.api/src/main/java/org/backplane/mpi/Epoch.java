package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * A time in which this rank may reach some others through a window. Once it is closed, its verbs throw an
 * {@link MpiException} of class {@link ErrorClass#EPOCH}.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface Epoch<T> extends Access<T>, AutoCloseable {
    /** Completes the operations, and ends the epoch. Closing again does nothing. */
    @Override
    void close();
}
