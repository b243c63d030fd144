package org.backplane.gpu.cuda;

import java.nio.file.Path;
import java.util.function.LongToIntFunction;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Scratch;

/** A driver that has been initialised and has a device. */
record Driver(HostAccess access, DriverFunctions functions, Path library, Release release) {
    static final String LIBRARY = "libcuda.so.1";

    /** The first release with {@code cuGraphInstantiateWithFlags}. */
    static final Release OLDEST = new Release(11, 4);

    static final Release FIRST_WITH_PARAMETERS = new Release(12, 4);

    static final String INVESTIGATE = "see whether nvidia-smi works for this user";

    private static final String INSTALL = "install NVIDIA's driver, version 470 or later";

    /** Loads and initialises a driver, given its path or its file name. */
    static Driver start(HostAccess access, String file) throws Unusable {
        try {
            NativeLibrary library = access.ffi().open(file);
            DriverFunctions functions = library.bind(DriverFunctions.class);
            // A driver tells its version even if it cannot start; the stub does not.
            int version = (int) Scratch.result(access, functions::cuDriverGetVersion);
            Driver driver = new Driver(access, functions, library.path(), Release.decode(version));
            driver.initialise();
            return driver;
        } catch (FfiException e) {
            throw new Unusable(
                    "no driver: " + file + " cannot be loaded\n" + e.getMessage(),
                    INSTALL + "; a container must be started with access to the GPU");
        }
    }

    int deviceCount() {
        return (int) result("cuDeviceGetCount", functions::cuDeviceGetCount);
    }

    /** Makes a call that writes one result, as {@link Scratch#result} does, and checks it. */
    long result(String function, LongToIntFunction call) {
        return Scratch.result(access, address -> check(function, call.applyAsInt(address)));
    }

    void check(String function, int status) {
        if (status != Cuda.CUDA_SUCCESS) {
            throw new Failure(classOf(status), function + " gave " + describe(status));
        }
    }

    /** A status in the driver's words, such as {@code CUDA_ERROR_OUT_OF_MEMORY (out of memory)}. */
    String describe(int status) {
        long name = Scratch.result(access, text -> functions.cuGetErrorName(status, text));
        long meaning = Scratch.result(access, text -> functions.cuGetErrorString(status, text));
        return name == 0 || meaning == 0
                ? "CUDA error " + status
                : access.ffi().string(name) + " (" + access.ffi().string(meaning) + ")";
    }

    static ErrorClass classOf(int status) {
        return switch (status) {
            case Cuda.CUDA_ERROR_OUT_OF_MEMORY -> ErrorClass.OUT_OF_MEMORY;
            case Cuda.CUDA_ERROR_INVALID_VALUE, Cuda.CUDA_ERROR_NOT_FOUND, Cuda.CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES ->
                ErrorClass.ARGUMENT;
            case Cuda.CUDA_ERROR_INVALID_IMAGE,
                    Cuda.CUDA_ERROR_NO_BINARY_FOR_GPU,
                    Cuda.CUDA_ERROR_INVALID_PTX,
                    Cuda.CUDA_ERROR_UNSUPPORTED_PTX_VERSION -> ErrorClass.COMPILATION;
            case Cuda.CUDA_ERROR_NOT_SUPPORTED,
                    Cuda.CUDA_ERROR_DEVICE_UNAVAILABLE,
                    Cuda.CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
                    Cuda.CUDA_ERROR_JIT_COMPILATION_DISABLED -> ErrorClass.UNSUPPORTED;
            // After these, the driver gives the same error for all further work.
            case Cuda.CUDA_ERROR_ECC_UNCORRECTABLE,
                    Cuda.CUDA_ERROR_NVLINK_UNCORRECTABLE,
                    Cuda.CUDA_ERROR_CONTAINED,
                    Cuda.CUDA_ERROR_ILLEGAL_ADDRESS,
                    Cuda.CUDA_ERROR_LAUNCH_TIMEOUT,
                    Cuda.CUDA_ERROR_ASSERT,
                    Cuda.CUDA_ERROR_HARDWARE_STACK_ERROR,
                    Cuda.CUDA_ERROR_ILLEGAL_INSTRUCTION,
                    Cuda.CUDA_ERROR_MISALIGNED_ADDRESS,
                    Cuda.CUDA_ERROR_INVALID_ADDRESS_SPACE,
                    Cuda.CUDA_ERROR_INVALID_PC,
                    Cuda.CUDA_ERROR_LAUNCH_FAILED,
                    Cuda.CUDA_ERROR_TENSOR_MEMORY_LEAK,
                    Cuda.CUDA_ERROR_MPS_CLIENT_TERMINATED,
                    Cuda.CUDA_ERROR_EXTERNAL_DEVICE -> ErrorClass.DEVICE_LOST;
            default -> ErrorClass.OTHER;
        };
    }

    private void initialise() throws Unusable {
        int status = access.ffi().preservingSignals(() -> functions.cuInit(0));
        if (status == Cuda.CUDA_ERROR_STUB_LIBRARY) {
            throw new Unusable(
                    "no driver: " + library + " is only the CUDA toolkit's stub",
                    INSTALL + ", and keep the stub's folder out of LD_LIBRARY_PATH");
        }
        if (release.major() > 0 && release.isBefore(OLDEST)) {
            throw new Unusable("driver too old: it is for CUDA " + release + ", and " + OLDEST + " is needed", INSTALL);
        }
        if (status == Cuda.CUDA_ERROR_NO_DEVICE || (status == Cuda.CUDA_SUCCESS && deviceCount() == 0)) {
            throw new Unusable(
                    "no device: the driver for CUDA " + release + " sees no GPU",
                    "see whether nvidia-smi lists one, and whether CUDA_VISIBLE_DEVICES hides it");
        }
        if (status != Cuda.CUDA_SUCCESS) {
            boolean mismatch = status == Cuda.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH
                    || status == Cuda.CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE;
            throw new Unusable(
                    "the driver does not start: cuInit gave " + describe(status),
                    mismatch
                            ? library + " does not match the kernel's module; restart the machine if it was updated"
                            : INVESTIGATE);
        }
    }
}
