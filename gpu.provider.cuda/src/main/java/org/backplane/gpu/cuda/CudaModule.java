package org.backplane.gpu.cuda;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Parameter;
import org.backplane.memory.host.Scratch;

/** An image that the driver has loaded. */
final class CudaModule implements Code {
    private static final int LOG_BYTES = 16 << 10;

    private final CudaContext context;
    private final Driver driver;
    private final Map<String, List<Parameter>> kernels;
    private final long handle;

    CudaModule(CudaContext context, Image image) {
        this.context = context;
        this.driver = context.driver();
        this.kernels = image.kernels();
        try (Scratch scratch = new Scratch(driver.access())) {
            long code = scratch.bytes(image.code());
            long log = scratch.zeros(LOG_BYTES);
            long options = scratch.ints(Cuda.CU_JIT_ERROR_LOG_BUFFER, Cuda.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
            long values = scratch.longs(log, LOG_BYTES);
            this.handle = Scratch.result(driver.access(), out -> {
                int status = context.bound().cuModuleLoadDataEx(out, code, 2, options, values);
                if (status != Cuda.CUDA_SUCCESS) {
                    throw refusal(status, driver.access().ffi().string(log));
                }
            });
        }
    }

    @Override
    public Entry entry(String name) {
        long function = function(name);
        List<Parameter> declared = kernels.get(name);
        return new CudaFunction(context, function, declared != null ? declared : measured(function));
    }

    @Override
    public void close() {
        driver.check("cuModuleUnload", context.bound().cuModuleUnload(handle));
    }

    private long function(String name) {
        try (Scratch scratch = new Scratch(driver.access())) {
            long text = scratch.text(name);
            return driver.result("cuModuleGetFunction", out -> {
                int status = context.bound().cuModuleGetFunction(out, handle, text);
                if (status == Cuda.CUDA_ERROR_NOT_FOUND) {
                    throw missing(name);
                }
                return status;
            });
        }
    }

    /** The parameters of machine code, of which the driver knows only the sizes. */
    private List<Parameter> measured(long function) {
        if (driver.release().isBefore(Driver.FIRST_WITH_PARAMETERS)) {
            throw new Failure(
                    ErrorClass.UNSUPPORTED,
                    "a driver for CUDA " + driver.release() + " does not tell a cubin's parameters, so arguments cannot"
                            + " be checked; load PTX, or install a driver for " + Driver.FIRST_WITH_PARAMETERS);
        }
        List<Parameter> parameters = new ArrayList<>();
        try (Scratch scratch = new Scratch(driver.access())) {
            long offset = scratch.longs(0);
            long size = scratch.longs(0);
            while (true) {
                int status = context.bound().cuFuncGetParamInfo(function, parameters.size(), offset, size);
                if (status == Cuda.CUDA_ERROR_INVALID_VALUE) {
                    return List.copyOf(parameters);
                }
                driver.check("cuFuncGetParamInfo", status);
                int bytes = (int) scratch.view(size, Long.BYTES).getLong();
                boolean fits = bytes <= Long.BYTES && Integer.bitCount(bytes) == 1;
                parameters.add(Parameter.of(
                        bytes + " bytes", fits ? Parameter.Kind.UNKNOWN : Parameter.Kind.UNSUPPORTED, bytes));
            }
        }
    }

    private Failure missing(String name) {
        String known = kernels.isEmpty() ? "" : "; it has " + String.join(", ", kernels.keySet());
        boolean mangled = kernels.isEmpty() || kernels.keySet().stream().anyMatch(Ptx::isMangled);
        return new Failure(
                ErrorClass.ARGUMENT,
                "the program has no kernel '" + name + "'" + known
                        + (mangled ? "; a kernel keeps its name only if it is declared extern \"C\"" : ""));
    }

    private Failure refusal(int status, String log) {
        String advice = switch (status) {
            case Cuda.CUDA_ERROR_UNSUPPORTED_PTX_VERSION ->
                "; the PTX is newer than this driver, which is for CUDA " + driver.release()
                        + ": make it with that release or an earlier one, or update the driver";
            case Cuda.CUDA_ERROR_NO_BINARY_FOR_GPU ->
                "; the cubin is for another architecture: compile it for this device, or load PTX";
            default -> "";
        };
        return new Failure(
                Driver.classOf(status),
                "the driver cannot load the program: " + driver.describe(status) + advice
                        + (log.isBlank() ? "" : "\n" + log.strip()));
    }
}
