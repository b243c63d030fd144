package org.backplane.gpu.spi;

import java.util.List;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Gpu;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The service that a provider registers if it has a device. It carries the properties that {@link Gpu} names, and a
 * ranking; the core registers a {@code Gpu} service and a service for each device with the same.
 */
@ConsumerType
public interface GpuProvider {
    /** The framework or system property that names the provider to prefer, whatever the rankings. */
    String PREFERRED = "org.backplane.gpu.provider";

    /**
     * The framework or system property that holds the rank among those on this host, if no launcher's variable does.
     */
    String HOST_RANK = "org.backplane.gpu.host.rank";

    /** At least one device, in the order of their indexes, from 0. */
    List<DeviceInfo> devices();

    /**
     * Starts to use a device. A reset closes the context and later opens another; the two overlap if an operation still
     * holds memory of the first.
     */
    Context open(int index);
}
