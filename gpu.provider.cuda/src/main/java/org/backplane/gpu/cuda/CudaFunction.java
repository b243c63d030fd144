package org.backplane.gpu.cuda;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Parameter;

/** A kernel, with the native memory through which its arguments are passed. */
final class CudaFunction implements Entry {
    private final CudaContext context;
    private final long handle;
    private final List<Parameter> parameters;
    private final int maxBlockThreads;
    private final long sharedBytes;

    /** A slot of 8 bytes for each argument, and then a pointer to each slot. The driver copies them during a launch. */
    private final ByteBuffer slots;

    private final long pointers;

    CudaFunction(CudaContext context, long handle, List<Parameter> parameters) {
        this.context = context;
        this.handle = handle;
        this.parameters = parameters;
        this.maxBlockThreads = attribute(Cuda.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        this.sharedBytes = attribute(Cuda.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);

        int half = parameters.size() * Long.BYTES;
        this.slots = ByteBuffer.allocateDirect(2 * half).order(ByteOrder.nativeOrder());
        long first = context.driver().access().ffi().address(slots);
        for (int at = 0; at < half; at += Long.BYTES) {
            slots.putLong(half + at, first + at);
        }
        this.pointers = parameters.isEmpty() ? 0 : first + half;
    }

    @Override
    public List<Parameter> parameters() {
        return parameters;
    }

    @Override
    public int maxBlockThreads() {
        return maxBlockThreads;
    }

    @Override
    public long sharedBytes() {
        return sharedBytes;
    }

    void launch(Grid grid, long[] arguments, long stream) {
        for (int i = 0; i < arguments.length; i++) {
            slots.putLong(i * Long.BYTES, arguments[i]);
        }
        Extent blocks = grid.blocks();
        Extent threads = grid.threads();
        try {
            int status = context.bound()
                    .cuLaunchKernel(
                            handle,
                            blocks.x(),
                            blocks.y(),
                            blocks.z(),
                            threads.x(),
                            threads.y(),
                            threads.z(),
                            grid.sharedBytes(),
                            stream,
                            pointers,
                            0);
            context.driver().check("cuLaunchKernel", status);
        } finally {
            Reference.reachabilityFence(slots);
        }
    }

    private int attribute(int attribute) {
        return (int) context.driver()
                .result("cuFuncGetAttribute", out -> context.bound().cuFuncGetAttribute(out, attribute, handle));
    }
}
