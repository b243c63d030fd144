package org.backplane.gpu.cuda;

import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Queue;

/** A stream that does not wait for the default one. */
final class CudaStream implements Queue {
    private final CudaContext context;
    private final Driver driver;
    private final long handle;

    CudaStream(CudaContext context) {
        this.context = context;
        this.driver = context.driver();
        this.handle = driver.result(
                "cuStreamCreate", out -> context.bound().cuStreamCreate(out, Cuda.CU_STREAM_NON_BLOCKING));
    }

    long handle() {
        return handle;
    }

    @Override
    public void copy(Direction direction, long from, long to, long bytes) {
        int status = switch (direction) {
            case TO_DEVICE -> context.bound().cuMemcpyHtoDAsync_v2(to, from, bytes, handle);
            case TO_HOST -> context.bound().cuMemcpyDtoHAsync_v2(to, from, bytes, handle);
            case WITHIN_DEVICE -> context.bound().cuMemcpyDtoDAsync_v2(to, from, bytes, handle);
        };
        driver.check("cuMemcpyAsync", status);
    }

    @Override
    public void fill(long address, long pattern, int elementBytes, long count) {
        if (elementBytes == Long.BYTES) {
            fillWide(address, (int) pattern, (int) (pattern >> Integer.SIZE), count);
            return;
        }
        int status = switch (elementBytes) {
            case Byte.BYTES -> context.bound().cuMemsetD8Async(address, (byte) pattern, count, handle);
            case Short.BYTES -> context.bound().cuMemsetD16Async(address, (short) pattern, count, handle);
            default -> context.bound().cuMemsetD32Async(address, (int) pattern, count, handle);
        };
        driver.check("cuMemsetAsync", status);
    }

    @Override
    public void launch(Entry entry, Grid grid, long[] arguments) {
        ((CudaFunction) entry).launch(grid, arguments, handle);
    }

    @Override
    public long mark() {
        long event = driver.result("cuEventCreate", out -> context.bound().cuEventCreate(out, Cuda.CU_EVENT_DEFAULT));
        try {
            driver.check("cuEventRecord", context.bound().cuEventRecord(event, handle));
            return event;
        } catch (Failure e) {
            context.release(event);
            throw e;
        }
    }

    @Override
    public void after(long event) {
        driver.check("cuStreamWaitEvent", context.bound().cuStreamWaitEvent(handle, event, Cuda.CU_EVENT_WAIT_DEFAULT));
    }

    @Override
    public void await() {
        driver.check("cuStreamSynchronize", context.bound().cuStreamSynchronize(handle));
    }

    @Override
    public void close() {
        driver.check("cuStreamDestroy", context.bound().cuStreamDestroy_v2(handle));
    }

    /** The driver sets at most 4 bytes at a time, so this sets one element and then keeps doubling what is done. */
    private void fillWide(long address, int low, int high, long count) {
        if (low == high) {
            fill(address, low, Integer.BYTES, 2 * count);
            return;
        }
        fill(address, low, Integer.BYTES, 1);
        fill(address + Integer.BYTES, high, Integer.BYTES, 1);
        long bytes = count * Long.BYTES;
        for (long done = Long.BYTES; done < bytes; done *= 2) {
            copy(Direction.WITHIN_DEVICE, address, address + done, Math.min(done, bytes - done));
        }
    }
}
