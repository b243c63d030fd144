package org.backplane.ffi;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A C function pointer that calls Java. It stays valid until it is closed, even if this object is dropped.
 *
 * <p>An exception never unwinds through C: the call returns 0, and the exception waits in {@link #takeFailure()}.
 */
@ProviderType
public interface Callback extends AutoCloseable {
    /**
     * The function pointer.
     *
     * @throws IllegalStateException if this callback is closed
     */
    long address();

    /** Removes and returns the first exception that the target has thrown since this method was last called. */
    Optional<Throwable> takeFailure();

    /** Frees the function pointer, which C must no longer call. Closing again does nothing. */
    @Override
    void close();
}
