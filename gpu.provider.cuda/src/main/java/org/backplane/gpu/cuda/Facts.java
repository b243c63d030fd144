package org.backplane.gpu.cuda;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.DeviceInfo.ComputeMode;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Feature;
import org.backplane.memory.host.Scratch;

/** Asks the driver about one device. That needs no context, so it takes none of the device's memory. */
final class Facts {
    private static final int LONGEST_NAME = 256;

    private final Driver driver;
    private final int index;
    private final int device;

    Facts(Driver driver, int index) {
        this.driver = driver;
        this.index = index;
        this.device =
                (int) driver.result("cuDeviceGet", out -> driver.functions().cuDeviceGet(out, index));
    }

    /** The single-precision cores of a multiprocessor, which no call tells. It is empty for a future architecture. */
    static Optional<Integer> coresPerMultiprocessor(ComputeLevel level) {
        boolean first = level.minor() == 0;
        return switch (level.major()) {
            case 1 -> Optional.of(8);
            case 2 -> Optional.of(first ? 32 : 48);
            case 3 -> Optional.of(192);
            case 6, 8 -> Optional.of(first ? 64 : 128);
            case 7 -> Optional.of(64);
            case 5, 9, 10, 11, 12 -> Optional.of(128);
            default -> Optional.empty();
        };
    }

    /** The driver's handle of the device. */
    int device() {
        return device;
    }

    ComputeLevel level() {
        return new ComputeLevel(get(Attribute.COMPUTE_CAPABILITY_MAJOR), get(Attribute.COMPUTE_CAPABILITY_MINOR));
    }

    Optional<ComputeMode> computeMode() {
        return switch (get(Attribute.COMPUTE_MODE)) {
            case Cuda.CU_COMPUTEMODE_DEFAULT -> Optional.of(ComputeMode.SHARED);
            case Cuda.CU_COMPUTEMODE_PROHIBITED -> Optional.of(ComputeMode.PROHIBITED);
            case Cuda.CU_COMPUTEMODE_EXCLUSIVE_PROCESS -> Optional.of(ComputeMode.EXCLUSIVE_PROCESS);
            default -> Optional.empty();
        };
    }

    DeviceInfo info() {
        ComputeLevel level = level();
        Set<Feature> features = Arrays.stream(Feature.values())
                .filter(feature -> level.compareTo(feature.level()) >= 0)
                .collect(Collectors.toSet());
        return new DeviceInfo(
                CudaProvider.NAME,
                index,
                name(),
                "NVIDIA",
                "CUDA " + driver.release(),
                driver.result("cuDeviceTotalMem", out -> driver.functions().cuDeviceTotalMem_v2(out, device)),
                Optional.of(level),
                features,
                processors(level),
                limits(),
                textures(),
                traits());
    }

    private String name() {
        try (Scratch scratch = new Scratch(driver.access())) {
            long name = scratch.zeros(LONGEST_NAME);
            driver.check("cuDeviceGetName", driver.functions().cuDeviceGetName(name, LONGEST_NAME, device));
            return driver.access().ffi().string(name);
        }
    }

    private DeviceInfo.Processors processors(ComputeLevel level) {
        int multiprocessors = get(Attribute.MULTIPROCESSOR_COUNT);
        return new DeviceInfo.Processors(
                multiprocessors,
                coresPerMultiprocessor(level).map(cores -> cores * multiprocessors),
                get(Attribute.CLOCK_RATE) / 1000,
                Optional.of(get(Attribute.WARP_SIZE)),
                Optional.of(get(Attribute.ASYNC_ENGINE_COUNT)));
    }

    private DeviceInfo.Limits limits() {
        return new DeviceInfo.Limits(
                get(Attribute.MAX_THREADS_PER_BLOCK),
                extent(Attribute.MAX_BLOCK_DIM_X, Attribute.MAX_BLOCK_DIM_Y, Attribute.MAX_BLOCK_DIM_Z),
                extent(Attribute.MAX_GRID_DIM_X, Attribute.MAX_GRID_DIM_Y, Attribute.MAX_GRID_DIM_Z),
                get(Attribute.TOTAL_CONSTANT_MEMORY),
                get(Attribute.MAX_SHARED_MEMORY_PER_BLOCK),
                Optional.of(get(Attribute.MAX_REGISTERS_PER_BLOCK)),
                Optional.of((long) get(Attribute.MAX_PITCH)));
    }

    private DeviceInfo.Textures textures() {
        return new DeviceInfo.Textures(
                Extent.of(get(Attribute.MAXIMUM_TEXTURE1D_WIDTH)),
                Extent.of(get(Attribute.MAXIMUM_TEXTURE2D_WIDTH), get(Attribute.MAXIMUM_TEXTURE2D_HEIGHT)),
                extent(
                        Attribute.MAXIMUM_TEXTURE3D_WIDTH,
                        Attribute.MAXIMUM_TEXTURE3D_HEIGHT,
                        Attribute.MAXIMUM_TEXTURE3D_DEPTH),
                Extent.of(
                        get(Attribute.MAXIMUM_TEXTURE1D_LAYERED_WIDTH),
                        get(Attribute.MAXIMUM_TEXTURE1D_LAYERED_LAYERS)),
                extent(
                        Attribute.MAXIMUM_TEXTURE2D_LAYERED_WIDTH,
                        Attribute.MAXIMUM_TEXTURE2D_LAYERED_HEIGHT,
                        Attribute.MAXIMUM_TEXTURE2D_LAYERED_LAYERS),
                get(Attribute.TEXTURE_ALIGNMENT));
    }

    private DeviceInfo.Traits traits() {
        return new DeviceInfo.Traits(
                Optional.of(is(Attribute.KERNEL_EXEC_TIMEOUT)),
                is(Attribute.INTEGRATED),
                Optional.of(is(Attribute.CAN_MAP_HOST_MEMORY)),
                Optional.of(is(Attribute.CONCURRENT_KERNELS)),
                is(Attribute.ECC_ENABLED),
                is(Attribute.UNIFIED_ADDRESSING),
                Optional.of("%04x:%02x:%02x.0"
                        .formatted(
                                get(Attribute.PCI_DOMAIN_ID), get(Attribute.PCI_BUS_ID), get(Attribute.PCI_DEVICE_ID))),
                computeMode());
    }

    private Extent extent(Attribute x, Attribute y, Attribute z) {
        return new Extent(get(x), get(y), get(z));
    }

    private boolean is(Attribute attribute) {
        return get(attribute) != 0;
    }

    private int get(Attribute attribute) {
        return (int) driver.result(
                "cuDeviceGetAttribute for " + attribute,
                out -> driver.functions().cuDeviceGetAttribute(out, attribute.code, device));
    }
}
