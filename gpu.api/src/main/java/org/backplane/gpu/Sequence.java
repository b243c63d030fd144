package org.backplane.gpu;

import org.osgi.annotation.versioning.ProviderType;

/**
 * Steps that were checked once, by {@link Device#record}, and are cheap to {@linkplain Stream#replay replay}. On CUDA
 * it is a graph. It is stale once any memory or program that it uses is.
 */
@ProviderType
public interface Sequence extends AutoCloseable {
    /** Frees the sequence when the work that is enqueued on the device has finished. Closing again does nothing. */
    @Override
    void close();
}
