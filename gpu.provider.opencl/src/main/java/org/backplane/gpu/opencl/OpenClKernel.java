package org.backplane.gpu.opencl;

import java.util.List;
import java.util.function.LongSupplier;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Parameter;
import org.backplane.memory.host.Block;
import org.jspecify.annotations.Nullable;

/** A kernel object. It keeps its arguments from one launch to the next, so only those that differ are set. */
final class OpenClKernel implements Entry {
    // Where the arguments of a call go in the block.
    private static final int GLOBAL = 0;
    private static final int LOCAL = 3 * Long.BYTES;
    private static final int VALUE = 6 * Long.BYTES;

    private static final long NEVER = -1;

    private final OpenClContext context;
    private final Functions c;
    private final long handle;
    private final Signature signature;
    private final LongSupplier creator;
    private final int maxBlockThreads;
    private final long sharedBytes;
    private final Block block;

    private final long[] lastArguments;
    private @Nullable Grid lastGrid;

    /** The context's count of frees when the last arguments were set. */
    private long lastFrees = NEVER;

    OpenClKernel(OpenClContext context, long handle, Signature signature, LongSupplier creator) {
        this.context = context;
        this.c = context.library.c();
        this.handle = handle;
        this.signature = signature;
        this.creator = creator;
        this.maxBlockThreads = facts().integer(Cl.CL_KERNEL_WORK_GROUP_SIZE);
        this.sharedBytes = facts().number(Cl.CL_KERNEL_LOCAL_MEM_SIZE);
        this.lastArguments = new long[signature.parameters().size()];
        this.block = context.library.access().borrow(VALUE + Long.BYTES);
    }

    @Override
    public List<Parameter> parameters() {
        return signature.parameters();
    }

    @Override
    public int maxBlockThreads() {
        return maxBlockThreads;
    }

    @Override
    public long sharedBytes() {
        return sharedBytes;
    }

    /** A new object for the same kernel, which the caller closes. It keeps the driver's program alive until then. */
    OpenClKernel another() {
        return new OpenClKernel(context, creator.getAsLong(), signature, creator);
    }

    Facts facts() {
        return context.library.facts(
                "clGetKernelWorkGroupInfo",
                (what, capacity, value, size) ->
                        c.clGetKernelWorkGroupInfo(handle, context.device, what, capacity, value, size));
    }

    void enqueue(long queue, Grid grid, long[] arguments) {
        if (!grid.equals(lastGrid)) {
            lastGrid = null;
            setGrid(grid);
            lastGrid = grid;
        }
        long frees = context.frees.get();
        boolean trusted = frees == lastFrees;
        lastFrees = NEVER;
        for (int i = 0; i < arguments.length; i++) {
            if (!trusted || arguments[i] != lastArguments[i]) {
                setArgument(i, arguments[i]);
            }
        }
        lastFrees = frees;
        long at = block.address();
        Status.check(
                "clEnqueueNDRangeKernel",
                c.clEnqueueNDRangeKernel(queue, handle, 3, 0, at + GLOBAL, at + LOCAL, 0, 0, 0));
    }

    void close() {
        block.giveBack();
        c.clReleaseKernel(handle);
    }

    private void setArgument(int index, long value) {
        Parameter parameter = signature.parameters().get(index);
        int position = signature.positions().get(index);
        if (parameter.kind() == Parameter.Kind.POINTER) {
            Status.check("clSetKernelArgSVMPointer", c.clSetKernelArgSVMPointer(handle, position, value));
        } else {
            block.buffer().putLong(VALUE, value);
            Status.check(
                    "clSetKernelArg", c.clSetKernelArg(handle, position, parameter.bytes(), block.address() + VALUE));
        }
        lastArguments[index] = value;
    }

    private void setGrid(Grid grid) {
        setDimension(0, grid.blocks().x(), grid.threads().x());
        setDimension(1, grid.blocks().y(), grid.threads().y());
        setDimension(2, grid.blocks().z(), grid.threads().z());
        int pointers = signature.shared().size();
        long room = pointers == 0 ? 0 : (context.info.limits().sharedBytes() - sharedBytes) / pointers;
        if (pointers > 0 && (grid.sharedBytes() == 0 || grid.sharedBytes() > room)) {
            throw new Failure(
                    ErrorClass.ARGUMENT,
                    "the kernel has __local parameters; give Grid.withSharedBytes the size of each, from 1 to " + room);
        }
        for (int i = 0; i < pointers; i++) {
            Status.check(
                    "clSetKernelArg",
                    c.clSetKernelArg(handle, signature.shared().get(i), grid.sharedBytes(), 0));
        }
    }

    private void setDimension(int dimension, int blocks, int threads) {
        block.buffer().putLong(GLOBAL + dimension * Long.BYTES, (long) blocks * threads);
        block.buffer().putLong(LOCAL + dimension * Long.BYTES, threads);
    }
}
