package org.backplane.gpu.cuda;

/** The constants of {@code cuda.h} and {@code nvrtc.h}, under their own names. */
final class Cuda {
    static final int CUDA_SUCCESS = 0;
    static final int CUDA_ERROR_INVALID_VALUE = 1;
    static final int CUDA_ERROR_OUT_OF_MEMORY = 2;
    static final int CUDA_ERROR_STUB_LIBRARY = 34;
    static final int CUDA_ERROR_DEVICE_UNAVAILABLE = 46;
    static final int CUDA_ERROR_NO_DEVICE = 100;
    static final int CUDA_ERROR_INVALID_IMAGE = 200;
    static final int CUDA_ERROR_NO_BINARY_FOR_GPU = 209;
    static final int CUDA_ERROR_ECC_UNCORRECTABLE = 214;
    static final int CUDA_ERROR_INVALID_PTX = 218;
    static final int CUDA_ERROR_NVLINK_UNCORRECTABLE = 220;
    static final int CUDA_ERROR_JIT_COMPILER_NOT_FOUND = 221;
    static final int CUDA_ERROR_UNSUPPORTED_PTX_VERSION = 222;
    static final int CUDA_ERROR_JIT_COMPILATION_DISABLED = 223;
    static final int CUDA_ERROR_CONTAINED = 226;
    static final int CUDA_ERROR_NOT_FOUND = 500;
    static final int CUDA_ERROR_NOT_READY = 600;
    static final int CUDA_ERROR_ILLEGAL_ADDRESS = 700;
    static final int CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES = 701;
    static final int CUDA_ERROR_LAUNCH_TIMEOUT = 702;
    static final int CUDA_ERROR_ASSERT = 710;
    static final int CUDA_ERROR_HARDWARE_STACK_ERROR = 714;
    static final int CUDA_ERROR_ILLEGAL_INSTRUCTION = 715;
    static final int CUDA_ERROR_MISALIGNED_ADDRESS = 716;
    static final int CUDA_ERROR_INVALID_ADDRESS_SPACE = 717;
    static final int CUDA_ERROR_INVALID_PC = 718;
    static final int CUDA_ERROR_LAUNCH_FAILED = 719;
    static final int CUDA_ERROR_TENSOR_MEMORY_LEAK = 721;
    static final int CUDA_ERROR_NOT_SUPPORTED = 801;
    static final int CUDA_ERROR_SYSTEM_DRIVER_MISMATCH = 803;
    static final int CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE = 804;
    static final int CUDA_ERROR_MPS_CLIENT_TERMINATED = 810;
    static final int CUDA_ERROR_EXTERNAL_DEVICE = 911;

    static final int CU_COMPUTEMODE_DEFAULT = 0;
    static final int CU_COMPUTEMODE_PROHIBITED = 2;
    static final int CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 3;
    static final int CU_EVENT_DEFAULT = 0;
    static final int CU_EVENT_WAIT_DEFAULT = 0;
    static final int CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0;
    static final int CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1;
    static final int CU_JIT_ERROR_LOG_BUFFER = 5;
    static final int CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6;
    static final int CU_MEMHOSTALLOC_PORTABLE = 1;
    static final int CU_STREAM_NON_BLOCKING = 1;
    static final int CU_STREAM_CAPTURE_MODE_RELAXED = 2;

    static final int NVRTC_SUCCESS = 0;
    static final int NVRTC_ERROR_INVALID_OPTION = 5;
    static final int NVRTC_ERROR_COMPILATION = 6;
    static final int NVRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7;

    private Cuda() {}
}
