package org.backplane.benchmarks.gpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.charset.StandardCharsets;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/**
 * JOCL, with every object made beforehand. It launches as the C loops do. It copies with buffer objects, since its copy
 * for shared virtual memory takes no Java memory.
 */
public final class JoclBench extends JavaBench {
    private static final long[] ONE = {1};

    private final cl_command_queue queue;
    private final cl_kernel addOne;
    private final cl_kernel addAny;
    private final cl_mem total;
    private final cl_mem memory;
    private final ByteBuffer locked;
    private final Pointer toLocked;
    private final Pointer toArray = Pointer.to(elements);
    private final long[] argument = {1};
    private final Pointer toArgument = Pointer.to(argument);

    public JoclBench(Setup setup) {
        CL.setExceptionsEnabled(true);
        cl_device_id[] device = {named(setup.device().name())};
        cl_context context = CL.clCreateContext(null, 1, device, null, null, null);
        queue = CL.clCreateCommandQueueWithProperties(context, device[0], null, null);
        cl_mem buffer = CL.clCreateBuffer(context, CL.CL_MEM_ALLOC_HOST_PTR, setup.bytes(), null, null);
        locked = CL.clEnqueueMapBuffer(
                queue, buffer, true, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, setup.bytes(), 0, null, null, null);
        toLocked = Pointer.to(locked);
        Pointer shared = CL.clSVMAlloc(context, CL.CL_MEM_READ_WRITE, Long.BYTES, 0);
        total = CL.clCreateBuffer(context, CL.CL_MEM_USE_HOST_PTR, Long.BYTES, shared, null);
        memory = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, setup.bytes(), null, null);
        cl_program program = CL.clCreateProgramWithSource(context, 1, new String[] {setup.kernel()}, null, null);
        CL.clBuildProgram(program, 1, device, null, null, null);
        addOne = CL.clCreateKernel(program, "add", null);
        addAny = CL.clCreateKernel(program, "add", null);
        CL.clSetKernelArgSVMPointer(addOne, 0, shared);
        CL.clSetKernelArgSVMPointer(addAny, 0, shared);
        CL.clSetKernelArg(addOne, 1, Long.BYTES, toArgument);
    }

    @Override
    protected void enqueueLaunch() {
        CL.clEnqueueNDRangeKernel(queue, addOne, 1, null, ONE, ONE, 0, null, null);
    }

    @Override
    protected void enqueueChain() {
        for (argument[0] = 1; argument[0] <= CHAIN; argument[0]++) {
            CL.clSetKernelArg(addAny, 1, Long.BYTES, toArgument);
            CL.clEnqueueNDRangeKernel(queue, addAny, 1, null, ONE, ONE, 0, null, null);
        }
    }

    @Override
    protected void await() {
        CL.clFinish(queue);
    }

    /** JOCL holds an array only for the length of a call, so the call blocks. */
    @Override
    protected void copyAndWait(boolean upload, boolean array, int bytes) {
        Pointer host = array ? toArray : toLocked;
        if (upload) {
            CL.clEnqueueWriteBuffer(queue, memory, true, 0, bytes, host, 0, null, null);
        } else {
            CL.clEnqueueReadBuffer(queue, memory, true, 0, bytes, host, 0, null, null);
        }
    }

    @Override
    protected LongBuffer pageLocked() {
        return locked.order(ByteOrder.nativeOrder()).asLongBuffer();
    }

    @Override
    public long sum() {
        long[] value = new long[1];
        CL.clEnqueueReadBuffer(queue, total, true, 0, Long.BYTES, Pointer.to(value), 0, null, null);
        return value[0];
    }

    private static cl_device_id named(String name) {
        int[] count = new int[1];
        CL.clGetPlatformIDs(0, null, count);
        cl_platform_id[] platforms = new cl_platform_id[count[0]];
        CL.clGetPlatformIDs(platforms.length, platforms, null);
        for (cl_platform_id platform : platforms) {
            CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, null, count);
            cl_device_id[] devices = new cl_device_id[count[0]];
            CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, devices.length, devices, null);
            for (cl_device_id device : devices) {
                byte[] own = new byte[256];
                CL.clGetDeviceInfo(device, CL.CL_DEVICE_NAME, own.length, Pointer.to(own), null);
                if (new String(own, StandardCharsets.UTF_8).contains(name)) {
                    return device;
                }
            }
        }
        throw new IllegalStateException("JOCL does not find " + name);
    }
}
