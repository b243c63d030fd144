package org.backplane.gpu.opencl;

import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Queue;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.Scratch;

/** An in-order command queue. */
final class OpenClQueue implements Queue {
    final long handle;

    private final Functions c;

    /** One value that a call takes or returns by pointer. The queue's monitor guards it. */
    private final Block cell;

    OpenClQueue(OpenClContext context) {
        this.c = context.library.c();
        try (Scratch scratch = context.library.scratch()) {
            long properties = scratch.longs(Cl.CL_QUEUE_PROPERTIES, Cl.CL_QUEUE_PROFILING_ENABLE, 0);
            this.handle = Status.created(
                    scratch,
                    "clCreateCommandQueueWithProperties",
                    status -> c.clCreateCommandQueueWithProperties(context.handle, context.device, properties, status));
        }
        this.cell = context.library.access().borrow(Long.BYTES);
    }

    @Override
    public void copy(Direction direction, long from, long to, long bytes) {
        Status.check("clEnqueueSVMMemcpy", c.clEnqueueSVMMemcpy(handle, 0, to, from, bytes, 0, 0, 0));
    }

    @Override
    public synchronized void fill(long address, long pattern, int elementBytes, long count) {
        cell.buffer().putLong(0, pattern);
        Status.check(
                "clEnqueueSVMMemFill",
                c.clEnqueueSVMMemFill(handle, address, cell.address(), elementBytes, count * elementBytes, 0, 0, 0));
    }

    @Override
    public void launch(Entry entry, Grid grid, long[] arguments) {
        ((OpenClKernel) entry).enqueue(handle, grid, arguments);
    }

    @Override
    public synchronized long mark() {
        Status.check("clEnqueueMarkerWithWaitList", c.clEnqueueMarkerWithWaitList(handle, 0, 0, cell.address()));
        // A driver may hold work back until it is flushed, and another queue would wait for it in vain.
        Status.check("clFlush", c.clFlush(handle));
        return cell.buffer().getLong(0);
    }

    @Override
    public synchronized void after(long event) {
        cell.buffer().putLong(0, event);
        Status.check("clEnqueueBarrierWithWaitList", c.clEnqueueBarrierWithWaitList(handle, 1, cell.address(), 0));
    }

    @Override
    public void await() {
        Status.check("clFinish", c.clFinish(handle));
    }

    @Override
    public void close() {
        cell.giveBack();
        Status.check("clReleaseCommandQueue", c.clReleaseCommandQueue(handle));
    }
}
