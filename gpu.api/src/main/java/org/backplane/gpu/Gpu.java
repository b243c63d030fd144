package org.backplane.gpu;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service through which a bundle reaches the devices of one provider. It exists only while there is a device that
 * works. Each bundle gets an instance of its own; when the bundle releases it, or its provider goes away, whatever was
 * made through it is closed.
 */
@ProviderType
public interface Gpu {
    /** The service property that names the provider, as in the filter {@code (gpu.provider=cuda)}. */
    String PROVIDER = "gpu.provider";

    /** The service property that holds the library's path. */
    String LIBRARY = "gpu.library";

    /** The provider's name: {@code cuda} or {@code opencl}. */
    String name();

    /** The devices in the order of their indexes, which never change. There is at least one. */
    List<Device> devices();

    default int deviceCount() {
        return devices().size();
    }

    /**
     * The device with an index.
     *
     * @throws GpuException if there is none
     */
    Device device(int index);

    /**
     * Makes a device the calling thread's {@link #current()} one, and returns it.
     *
     * @throws GpuException if there is none with that index
     */
    Device select(int index);

    /**
     * The device that the calling thread has selected. Until it selects one, the ranks of a job that share a host are
     * dealt its devices in turn; outside a job it is device 0.
     */
    Device current();
}
