package org.backplane.gpu.cuda;

/**
 * The members of {@code CUdevice_attribute} that are read, less their prefix. CUDA 13 took the clock, the time limit
 * and the compute mode out of the runtime's {@code cudaDeviceProp}, but the driver answers for them as before.
 */
enum Attribute {
    MAX_THREADS_PER_BLOCK(1),
    MAX_BLOCK_DIM_X(2),
    MAX_BLOCK_DIM_Y(3),
    MAX_BLOCK_DIM_Z(4),
    MAX_GRID_DIM_X(5),
    MAX_GRID_DIM_Y(6),
    MAX_GRID_DIM_Z(7),
    MAX_SHARED_MEMORY_PER_BLOCK(8),
    TOTAL_CONSTANT_MEMORY(9),
    WARP_SIZE(10),
    MAX_PITCH(11),
    MAX_REGISTERS_PER_BLOCK(12),
    CLOCK_RATE(13),
    TEXTURE_ALIGNMENT(14),
    MULTIPROCESSOR_COUNT(16),
    KERNEL_EXEC_TIMEOUT(17),
    INTEGRATED(18),
    CAN_MAP_HOST_MEMORY(19),
    COMPUTE_MODE(20),
    MAXIMUM_TEXTURE1D_WIDTH(21),
    MAXIMUM_TEXTURE2D_WIDTH(22),
    MAXIMUM_TEXTURE2D_HEIGHT(23),
    MAXIMUM_TEXTURE3D_WIDTH(24),
    MAXIMUM_TEXTURE3D_HEIGHT(25),
    MAXIMUM_TEXTURE3D_DEPTH(26),
    MAXIMUM_TEXTURE2D_LAYERED_WIDTH(27),
    MAXIMUM_TEXTURE2D_LAYERED_HEIGHT(28),
    MAXIMUM_TEXTURE2D_LAYERED_LAYERS(29),
    CONCURRENT_KERNELS(31),
    ECC_ENABLED(32),
    PCI_BUS_ID(33),
    PCI_DEVICE_ID(34),
    ASYNC_ENGINE_COUNT(40),
    UNIFIED_ADDRESSING(41),
    MAXIMUM_TEXTURE1D_LAYERED_WIDTH(42),
    MAXIMUM_TEXTURE1D_LAYERED_LAYERS(43),
    PCI_DOMAIN_ID(50),
    COMPUTE_CAPABILITY_MAJOR(75),
    COMPUTE_CAPABILITY_MINOR(76);

    final int code;

    Attribute(int code) {
        this.code = code;
    }
}
