package org.backplane.gpu;

import java.util.function.Consumer;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One GPU. It is also a service, with the properties of {@link Gpu} and those below, for as long as it works. What is
 * made on it lasts until it is closed, the device is reset, or the bundle releases the service.
 */
@ProviderType
public interface Device {
    /** The service property that holds {@link DeviceInfo#index()}. */
    String INDEX = "gpu.index";

    /** The service property that holds {@link DeviceInfo#vendor()}. */
    String VENDOR = "gpu.vendor";

    /** The service property that holds {@link DeviceInfo#name()}. */
    String NAME = "gpu.name";

    /** The service property that holds {@link DeviceInfo#memoryBytes()}. */
    String MEMORY = "gpu.memory";

    /** The service property that holds the compute level, if any, as an OSGi {@code Version}. */
    String COMPUTE_LEVEL = "gpu.compute.level";

    /** The service property that lists the features by name, as in {@code (gpu.features=NATIVE_DOUBLE)}. */
    String FEATURES = "gpu.features";

    DeviceInfo info();

    default boolean supports(Feature feature) {
        return info().features().contains(feature);
    }

    /** Whether the device has this compute level or a later one. A device that is not NVIDIA's has none. */
    default boolean supports(ComputeLevel level) {
        return info().computeLevel().filter(own -> own.compareTo(level) >= 0).isPresent();
    }

    /** One line: index, name, memory, compute level, cores and driver version. */
    String shortReport();

    /** Every fact of {@link #info()}, one on each line. */
    String longReport();

    /** The memory that is free now, out of {@link DeviceInfo#memoryBytes()}. OpenCL sees only this process's use. */
    long freeBytes();

    /** Allocates zeroed elements on the device. */
    <T> DeviceAllocation<T> allocate(ElementType<T> type, long count);

    /**
     * Allocates zeroed host memory that a stream of this device copies at full speed, without making the caller wait.
     * Closing it waits for the work that is enqueued on the device.
     */
    <T> Allocation<T> allocatePageLocked(ElementType<T> type, long count);

    /** Makes a stream, whose work may overlap that of the others. */
    Stream stream();

    /**
     * Compiles or loads a program. The 32 most recently used are kept, so asking again for an equal source is cheap,
     * and may share its global variables.
     *
     * @throws GpuException with the compiler's log, which counts lines as the source does
     */
    DeviceProgram compile(Source source);

    /**
     * Records what {@code steps} does, without running it, for {@link Stream#replay}. A recorded copy has this device's
     * memory on one side, and its device or page-locked memory on the other.
     */
    Sequence record(Consumer<Commands> steps);

    /** Waits for the work that has been enqueued on all streams of this device. */
    void await();

    /**
     * Makes everything that any bundle has made on this device stale, and frees it once its work has finished. The next
     * use starts afresh. Other libraries in the process keep what they have on the device.
     */
    void reset();
}
