package org.backplane.gpu.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A CUDA stream, or an OpenCL command queue. */
@ConsumerType
public interface Queue extends Steps, AutoCloseable {
    /**
     * Makes an event, with a time, that happens when the work so far has finished. It needs no further call to do so.
     */
    long mark();

    /** Holds later work back until an event of this context has happened. */
    void after(long event);

    /** Waits for the work so far. */
    void await();

    @Override
    void close();
}
