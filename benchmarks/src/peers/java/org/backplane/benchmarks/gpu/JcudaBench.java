package org.backplane.benchmarks.gpu;

import java.nio.ByteOrder;
import java.nio.LongBuffer;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;

/** JCuda, with every object made beforehand. It launches the kernels of a chain one by one, with no graph. */
public final class JcudaBench extends JavaBench {
    private final CUstream stream = new CUstream();
    private final CUfunction kernel = new CUfunction();
    private final CUdeviceptr total = new CUdeviceptr();
    private final CUdeviceptr memory = new CUdeviceptr();
    private final Pointer locked = new Pointer();
    private final Pointer toArray = Pointer.to(elements);
    private final long[] argument = new long[1];
    private final Pointer arguments;

    public JcudaBench(Setup setup) {
        JCudaDriver.setExceptionsEnabled(true);
        CUdevice device = new CUdevice();
        CUcontext context = new CUcontext();
        CUmodule module = new CUmodule();
        JCudaDriver.cuInit(0);
        JCudaDriver.cuDeviceGet(device, setup.device().index());
        JCudaDriver.cuDevicePrimaryCtxRetain(context, device);
        JCudaDriver.cuCtxSetCurrent(context);
        JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING);
        JCudaDriver.cuMemAlloc(total, Long.BYTES);
        JCudaDriver.cuMemAlloc(memory, setup.bytes());
        JCudaDriver.cuMemHostAlloc(locked, setup.bytes(), 0);
        JCudaDriver.cuModuleLoadData(module, setup.kernel());
        JCudaDriver.cuModuleGetFunction(kernel, module, "add");
        arguments = Pointer.to(Pointer.to(total), Pointer.to(argument));
    }

    @Override
    protected void enqueueLaunch() {
        add(1);
    }

    @Override
    protected void enqueueChain() {
        for (int n = 1; n <= CHAIN; n++) {
            add(n);
        }
    }

    @Override
    protected void await() {
        JCudaDriver.cuStreamSynchronize(stream);
    }

    /** JCuda holds an array only for the length of a call, so these are the copies that block. */
    @Override
    protected void copyAndWait(boolean upload, boolean array, int bytes) {
        if (upload) {
            JCudaDriver.cuMemcpyHtoD(memory, array ? toArray : locked, bytes);
        } else {
            JCudaDriver.cuMemcpyDtoH(array ? toArray : locked, memory, bytes);
        }
    }

    @Override
    protected LongBuffer pageLocked() {
        return locked.getByteBuffer(0, (long) elements.length * Long.BYTES)
                .order(ByteOrder.nativeOrder())
                .asLongBuffer();
    }

    @Override
    public long sum() {
        long[] value = new long[1];
        JCudaDriver.cuMemcpyDtoH(Pointer.to(value), total, Long.BYTES);
        return value[0];
    }

    private void add(long n) {
        argument[0] = n;
        JCudaDriver.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, arguments, null);
    }
}
