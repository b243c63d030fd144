package org.backplane.gpu.opencl;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Feature;

/** Puts what OpenCL tells about a device in the API's terms. */
final class Description {
    private final Facts device;
    private final List<String> extensions;

    Description(Facts device) {
        this.device = device;
        this.extensions = List.of(device.text(Cl.CL_DEVICE_EXTENSIONS).split("\\s+", -1));
    }

    static boolean isProcessor(Facts device) {
        return (device.number(Cl.CL_DEVICE_TYPE) & Cl.CL_DEVICE_TYPE_CPU) != 0;
    }

    DeviceInfo info(int index) {
        return new DeviceInfo(
                OpenClProvider.NAME,
                index,
                device.text(Cl.CL_DEVICE_NAME),
                device.text(Cl.CL_DEVICE_VENDOR),
                device.text(Cl.CL_DRIVER_VERSION),
                device.number(Cl.CL_DEVICE_GLOBAL_MEM_SIZE),
                nvidia(Cl.CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV)
                        .map(major ->
                                new ComputeLevel(major, device.integer(Cl.CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV))),
                Arrays.stream(Feature.values()).filter(this::has).collect(Collectors.toSet()),
                processors(),
                limits(),
                textures(),
                traits());
    }

    private boolean has(Feature feature) {
        return switch (feature) {
            case GLOBAL_ATOMICS -> extensions.contains("cl_khr_global_int32_base_atomics");
            case SHARED_ATOMICS -> extensions.contains("cl_khr_local_int32_base_atomics");
            case NATIVE_DOUBLE -> extensions.contains("cl_khr_fp64");
            case WARP_SHUFFLE ->
                extensions.contains("cl_khr_subgroup_shuffle") || extensions.contains("cl_intel_subgroups");
            // This has no extension: OpenCL 3 has a query for it, and OpenCL 2 tells by its queues.
            case DYNAMIC_PARALLELISM ->
                device.flag(
                        device.knows(Cl.CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES)
                                ? Cl.CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES
                                : Cl.CL_DEVICE_MAX_ON_DEVICE_QUEUES);
        };
    }

    private DeviceInfo.Processors processors() {
        int units = device.integer(Cl.CL_DEVICE_MAX_COMPUTE_UNITS);
        return new DeviceInfo.Processors(
                units,
                isProcessor(device) ? Optional.of(units) : Optional.empty(),
                device.integer(Cl.CL_DEVICE_MAX_CLOCK_FREQUENCY),
                nvidia(Cl.CL_DEVICE_WARP_SIZE_NV),
                Optional.empty());
    }

    private DeviceInfo.Limits limits() {
        ByteBuffer block = device.bytes(Cl.CL_DEVICE_MAX_WORK_ITEM_SIZES);
        return new DeviceInfo.Limits(
                device.integer(Cl.CL_DEVICE_MAX_WORK_GROUP_SIZE),
                new Extent((int) block.getLong(), (int) block.getLong(), (int) block.getLong()),
                new Extent(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE),
                device.number(Cl.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
                device.number(Cl.CL_DEVICE_LOCAL_MEM_SIZE),
                nvidia(Cl.CL_DEVICE_REGISTERS_PER_BLOCK_NV),
                Optional.empty());
    }

    private DeviceInfo.Textures textures() {
        int width = device.integer(Cl.CL_DEVICE_IMAGE2D_MAX_WIDTH);
        int height = device.integer(Cl.CL_DEVICE_IMAGE2D_MAX_HEIGHT);
        int layers = device.integer(Cl.CL_DEVICE_IMAGE_MAX_ARRAY_SIZE);
        return new DeviceInfo.Textures(
                Extent.of(width),
                Extent.of(width, height),
                new Extent(
                        device.integer(Cl.CL_DEVICE_IMAGE3D_MAX_WIDTH),
                        device.integer(Cl.CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                        device.integer(Cl.CL_DEVICE_IMAGE3D_MAX_DEPTH)),
                Extent.of(width, layers),
                new Extent(width, height, layers),
                device.integer(Cl.CL_DEVICE_MEM_BASE_ADDR_ALIGN) / Byte.SIZE);
    }

    private DeviceInfo.Traits traits() {
        return new DeviceInfo.Traits(
                nvidia(Cl.CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV).map(limited -> limited != 0),
                device.flag(Cl.CL_DEVICE_HOST_UNIFIED_MEMORY),
                Optional.empty(),
                Optional.empty(),
                device.flag(Cl.CL_DEVICE_ERROR_CORRECTION_SUPPORT),
                // That is what shared virtual memory is, and no device is offered without it.
                true,
                pciAddress(),
                Optional.empty());
    }

    private Optional<String> pciAddress() {
        if (!extensions.contains("cl_khr_pci_bus_info")) {
            return Optional.empty();
        }
        ByteBuffer pci = device.bytes(Cl.CL_DEVICE_PCI_BUS_INFO_KHR);
        return Optional.of("%04x:%02x:%02x.%x".formatted(pci.getInt(), pci.getInt(), pci.getInt(), pci.getInt()));
    }

    private Optional<Integer> nvidia(int what) {
        return extensions.contains("cl_nv_device_attribute_query")
                ? Optional.of(device.integer(what))
                : Optional.empty();
    }
}
