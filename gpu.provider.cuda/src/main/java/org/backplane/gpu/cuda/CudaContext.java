package org.backplane.gpu.cuda;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongToIntFunction;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Recording;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.host.DeepStack;
import org.backplane.memory.host.Scratch;

/**
 * A share in a device's primary context. The CUDA runtime uses that one too, so its addresses are valid for other
 * libraries in the process, such as an MPI that reads device memory. For their sake it is released and never reset.
 */
final class CudaContext implements Context {
    private final Driver driver;
    private final DriverFunctions functions;
    private final int device;
    private final Compiler compiler;
    private final long handle;
    private final AtomicBoolean lent = new AtomicBoolean();

    CudaContext(Driver driver, int device, Compiler compiler) {
        this.driver = driver;
        this.functions = driver.functions();
        this.device = device;
        this.compiler = compiler;
        this.handle = driver.access()
                .ffi()
                .preservingSignals(() -> driver.result(
                        "cuDevicePrimaryCtxRetain", out -> functions.cuDevicePrimaryCtxRetain(out, device)));
    }

    Driver driver() {
        return driver;
    }

    /**
     * Makes this context current for one call, which must follow at once: a virtual thread that blocks may go on upon
     * another carrier. Nothing is remembered, since any library may change a thread's context.
     */
    DriverFunctions bound() {
        driver.check("cuCtxSetCurrent", functions.cuCtxSetCurrent(handle));
        return functions;
    }

    /** The borrower keeps what it has made in the context for good, so the context must outlast our last share. */
    @Override
    public void makeCurrent() {
        if (!lent.getAndSet(true)) {
            driver.result("cuDevicePrimaryCtxRetain", out -> functions.cuDevicePrimaryCtxRetain(out, device));
        }
        bound();
    }

    @Override
    public long freeBytes() {
        try (Scratch scratch = new Scratch(driver.access())) {
            long total = scratch.longs(0);
            return driver.result("cuMemGetInfo", free -> bound().cuMemGetInfo_v2(free, total));
        }
    }

    @Override
    public long allocate(long bytes) {
        return allocation("cuMemAlloc", out -> bound().cuMemAlloc_v2(out, bytes));
    }

    @Override
    public void free(long address, long bytes) {
        driver.check("cuMemFree", bound().cuMemFree_v2(address));
    }

    @Override
    public long allocatePageLocked(long bytes) {
        return allocation("cuMemHostAlloc", out -> bound().cuMemHostAlloc(out, bytes, Cuda.CU_MEMHOSTALLOC_PORTABLE));
    }

    @Override
    public void freePageLocked(long address) {
        driver.check("cuMemFreeHost", bound().cuMemFreeHost(address));
    }

    @Override
    public Queue queue() {
        return new CudaStream(this);
    }

    @Override
    public boolean isDone(long event) {
        int status = bound().cuEventQuery(event);
        if (status == Cuda.CUDA_ERROR_NOT_READY) {
            return false;
        }
        driver.check("cuEventQuery", status);
        return true;
    }

    @Override
    public void await(long event) {
        driver.check("cuEventSynchronize", bound().cuEventSynchronize(event));
    }

    @Override
    public long nanosBetween(long start, long end) {
        long milliseconds = driver.result("cuEventElapsedTime", out -> bound().cuEventElapsedTime(out, start, end));
        return Math.round(Float.intBitsToFloat((int) milliseconds) * 1e6);
    }

    @Override
    public void release(long event) {
        driver.check("cuEventDestroy", bound().cuEventDestroy_v2(event));
    }

    @Override
    public Code compile(Source source) {
        return DeepStack.run(driver.access().ffi(), () -> new CudaModule(this, compiler.image(source)));
    }

    @Override
    public Optional<Recording> record(Consumer<Steps> steps) {
        return Optional.of(CudaGraph.capture(this, steps));
    }

    @Override
    public void close() {
        driver.check("cuDevicePrimaryCtxRelease", functions.cuDevicePrimaryCtxRelease_v2(device));
    }

    /** The size is never 0, so if the driver calls it invalid, it is too large. */
    private long allocation(String function, LongToIntFunction call) {
        return driver.result(function, out -> {
            int status = call.applyAsInt(out);
            return status == Cuda.CUDA_ERROR_INVALID_VALUE ? Cuda.CUDA_ERROR_OUT_OF_MEMORY : status;
        });
    }
}
