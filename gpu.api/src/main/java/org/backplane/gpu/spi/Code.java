package org.backplane.gpu.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A loaded program: a CUDA module, or a built OpenCL program. */
@ConsumerType
public interface Code extends AutoCloseable {
    /**
     * Finds a kernel. Calls never overlap, and the core keeps what they return.
     *
     * @throws Failure of the class {@code ARGUMENT} if there is none
     */
    Entry entry(String name);

    /** Frees the program and its entries. */
    @Override
    void close();
}
