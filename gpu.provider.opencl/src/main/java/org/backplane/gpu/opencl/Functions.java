package org.backplane.gpu.opencl;

/** The functions of {@code cl.h} that are used. It is public only so that it can be bound. */
public interface Functions {
    int clGetPlatformIDs(int capacity, long platforms, long count);

    int clGetPlatformInfo(long platform, int what, long capacity, long value, long size);

    int clGetDeviceIDs(long platform, long type, int capacity, long devices, long count);

    int clGetDeviceInfo(long device, int what, long capacity, long value, long size);

    long clCreateContext(long properties, int count, long devices, long callback, long data, long status);

    int clReleaseContext(long context);

    long clSVMAlloc(long context, long flags, long bytes, int alignment);

    void clSVMFree(long context, long address);

    long clCreateBuffer(long context, long flags, long bytes, long host, long status);

    long clEnqueueMapBuffer(
            long queue,
            long buffer,
            int blocking,
            long flags,
            long offset,
            long bytes,
            int waits,
            long waitList,
            long event,
            long status);

    int clEnqueueUnmapMemObject(long queue, long buffer, long address, int waits, long waitList, long event);

    int clReleaseMemObject(long buffer);

    long clCreateCommandQueueWithProperties(long context, long device, long properties, long status);

    int clEnqueueSVMMemcpy(
            long queue, int blocking, long to, long from, long bytes, int waits, long waitList, long event);

    int clEnqueueSVMMemFill(
            long queue,
            long address,
            long pattern,
            long patternBytes,
            long bytes,
            int waits,
            long waitList,
            long event);

    int clEnqueueNDRangeKernel(
            long queue,
            long kernel,
            int dimensions,
            long offsets,
            long global,
            long local,
            int waits,
            long waitList,
            long event);

    int clEnqueueMarkerWithWaitList(long queue, int waits, long waitList, long event);

    int clEnqueueBarrierWithWaitList(long queue, int waits, long waitList, long event);

    int clFlush(long queue);

    int clFinish(long queue);

    int clReleaseCommandQueue(long queue);

    int clGetEventInfo(long event, int what, long capacity, long value, long size);

    int clGetEventProfilingInfo(long event, int what, long capacity, long value, long size);

    int clWaitForEvents(int count, long events);

    int clReleaseEvent(long event);

    long clCreateProgramWithSource(long context, int count, long strings, long lengths, long status);

    int clBuildProgram(long program, int count, long devices, long options, long callback, long data);

    int clGetProgramInfo(long program, int what, long capacity, long value, long size);

    int clGetProgramBuildInfo(long program, long device, int what, long capacity, long value, long size);

    int clReleaseProgram(long program);

    long clCreateKernel(long program, long name, long status);

    int clGetKernelInfo(long kernel, int what, long capacity, long value, long size);

    int clGetKernelArgInfo(long kernel, int index, int what, long capacity, long value, long size);

    int clGetKernelWorkGroupInfo(long kernel, long device, int what, long capacity, long value, long size);

    int clSetKernelArg(long kernel, int index, long bytes, long value);

    int clSetKernelArgSVMPointer(long kernel, int index, long address);

    int clReleaseKernel(long kernel);
}
