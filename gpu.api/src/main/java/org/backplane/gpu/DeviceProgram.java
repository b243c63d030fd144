package org.backplane.gpu;

import org.osgi.annotation.versioning.ProviderType;

/** Compiled code on one device. */
@ProviderType
public interface DeviceProgram extends AutoCloseable {
    /**
     * Finds a kernel. One in CUDA C must be declared {@code extern "C"}.
     *
     * @throws GpuException if there is none of that name
     */
    Kernel kernel(String name);

    /** Makes the kernels stale. Work that is enqueued still runs. Closing again does nothing. */
    @Override
    void close();
}
