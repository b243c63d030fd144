package org.backplane.gpu.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** Steps that the driver has prepared: an instantiated CUDA graph. */
@ConsumerType
public interface Recording extends AutoCloseable {
    /** Enqueues the steps on a queue of the same context. Calls on one recording never overlap. */
    void replay(Queue queue);

    @Override
    void close();
}
