package org.backplane.gpu.opencl;

/** The constants of {@code cl.h} and {@code cl_ext.h} that are used. */
final class Cl {
    static final int CL_TRUE = 1;
    static final int CL_COMPLETE = 0;
    static final int CL_DEVICE_TYPE_CPU = 2;
    static final int CL_DEVICE_TYPE_GPU = 4;
    static final int CL_DEVICE_TYPE_ACCELERATOR = 8;
    static final int CL_DEVICE_SVM_COARSE_GRAIN_BUFFER = 1;
    static final int CL_MEM_READ_WRITE = 1;
    static final int CL_MEM_ALLOC_HOST_PTR = 16;
    static final int CL_MAP_READ = 1;
    static final int CL_MAP_WRITE = 2;
    static final int CL_QUEUE_PROPERTIES = 0x1093;
    static final int CL_QUEUE_PROFILING_ENABLE = 2;
    static final int CL_CONTEXT_PLATFORM = 0x1084;

    static final int CL_PLATFORM_VERSION = 0x901;
    static final int CL_DEVICE_TYPE = 0x1000;
    static final int CL_DEVICE_PLATFORM = 0x1031;
    static final int CL_DEVICE_NAME = 0x102B;
    static final int CL_DEVICE_VENDOR = 0x102C;
    static final int CL_DRIVER_VERSION = 0x102D;
    static final int CL_DEVICE_EXTENSIONS = 0x1030;
    static final int CL_DEVICE_AVAILABLE = 0x1027;
    static final int CL_DEVICE_SVM_CAPABILITIES = 0x1053;
    static final int CL_DEVICE_GLOBAL_MEM_SIZE = 0x101F;
    static final int CL_DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    static final int CL_DEVICE_MAX_COMPUTE_UNITS = 0x1002;
    static final int CL_DEVICE_MAX_CLOCK_FREQUENCY = 0x100C;
    static final int CL_DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
    static final int CL_DEVICE_MAX_WORK_ITEM_SIZES = 0x1005;
    static final int CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE = 0x1020;
    static final int CL_DEVICE_LOCAL_MEM_SIZE = 0x1023;
    static final int CL_DEVICE_MEM_BASE_ADDR_ALIGN = 0x1019;
    static final int CL_DEVICE_IMAGE2D_MAX_WIDTH = 0x1011;
    static final int CL_DEVICE_IMAGE2D_MAX_HEIGHT = 0x1012;
    static final int CL_DEVICE_IMAGE3D_MAX_WIDTH = 0x1013;
    static final int CL_DEVICE_IMAGE3D_MAX_HEIGHT = 0x1014;
    static final int CL_DEVICE_IMAGE3D_MAX_DEPTH = 0x1015;
    static final int CL_DEVICE_IMAGE_MAX_ARRAY_SIZE = 0x1041;
    static final int CL_DEVICE_HOST_UNIFIED_MEMORY = 0x1035;
    static final int CL_DEVICE_ERROR_CORRECTION_SUPPORT = 0x1024;
    static final int CL_DEVICE_MAX_ON_DEVICE_QUEUES = 0x1051;
    static final int CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES = 0x1070;
    static final int CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000;
    static final int CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV = 0x4001;
    static final int CL_DEVICE_REGISTERS_PER_BLOCK_NV = 0x4002;
    static final int CL_DEVICE_WARP_SIZE_NV = 0x4003;
    static final int CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV = 0x4005;
    static final int CL_DEVICE_PCI_BUS_INFO_KHR = 0x410F;

    static final int CL_PROGRAM_BUILD_LOG = 0x1183;
    static final int CL_PROGRAM_KERNEL_NAMES = 0x1168;
    static final int CL_KERNEL_NUM_ARGS = 0x1191;
    static final int CL_KERNEL_WORK_GROUP_SIZE = 0x11B0;
    static final int CL_KERNEL_COMPILE_WORK_GROUP_SIZE = 0x11B1;
    static final int CL_KERNEL_LOCAL_MEM_SIZE = 0x11B2;
    static final int CL_KERNEL_ARG_ADDRESS_QUALIFIER = 0x1196;
    static final int CL_KERNEL_ARG_ADDRESS_LOCAL = 0x119C;
    static final int CL_KERNEL_ARG_ADDRESS_PRIVATE = 0x119E;
    static final int CL_KERNEL_ARG_TYPE_NAME = 0x1198;
    static final int CL_KERNEL_ARG_TYPE_QUALIFIER = 0x1199;
    static final int CL_KERNEL_ARG_TYPE_CONST = 1;
    static final int CL_KERNEL_ARG_NAME = 0x119A;
    static final int CL_EVENT_COMMAND_EXECUTION_STATUS = 0x11D3;
    static final int CL_PROFILING_COMMAND_END = 0x1283;

    private Cl() {}
}
