package org.backplane.gpu.cuda;

/**
 * The functions of {@code libcuda.so.1}, under the versioned symbols to which {@code cuda.h} maps their names. Each
 * returns a {@code CUresult}. The interface is public only so that it can be bound.
 */
@SuppressWarnings("checkstyle:MethodName")
public interface DriverFunctions {
    int cuInit(int flags);

    int cuDriverGetVersion(long version);

    int cuGetErrorName(int error, long text);

    int cuGetErrorString(int error, long text);

    int cuDeviceGetCount(long count);

    int cuDeviceGet(long device, int index);

    int cuDeviceGetName(long name, int capacity, int device);

    int cuDeviceTotalMem_v2(long bytes, int device);

    int cuDeviceGetAttribute(long value, int attribute, int device);

    int cuDevicePrimaryCtxRetain(long context, int device);

    int cuDevicePrimaryCtxRelease_v2(int device);

    int cuCtxSetCurrent(long context);

    int cuMemGetInfo_v2(long free, long total);

    int cuMemAlloc_v2(long address, long bytes);

    int cuMemFree_v2(long address);

    int cuMemHostAlloc(long address, long bytes, int flags);

    int cuMemFreeHost(long address);

    int cuMemcpyHtoDAsync_v2(long to, long from, long bytes, long stream);

    int cuMemcpyDtoHAsync_v2(long to, long from, long bytes, long stream);

    int cuMemcpyDtoDAsync_v2(long to, long from, long bytes, long stream);

    int cuMemsetD8Async(long to, byte value, long count, long stream);

    int cuMemsetD16Async(long to, short value, long count, long stream);

    int cuMemsetD32Async(long to, int value, long count, long stream);

    int cuStreamCreate(long stream, int flags);

    int cuStreamDestroy_v2(long stream);

    int cuStreamSynchronize(long stream);

    int cuStreamWaitEvent(long stream, long event, int flags);

    int cuEventCreate(long event, int flags);

    int cuEventDestroy_v2(long event);

    int cuEventRecord(long event, long stream);

    int cuEventQuery(long event);

    int cuEventSynchronize(long event);

    /** The first version, which every driver has. The second came with CUDA 12.8. */
    int cuEventElapsedTime(long milliseconds, long start, long end);

    int cuModuleLoadDataEx(long module, long image, int optionCount, long options, long optionValues);

    int cuModuleUnload(long module);

    int cuModuleGetFunction(long function, long module, long name);

    int cuFuncGetAttribute(long value, int attribute, long function);

    /** Only from {@link Driver#FIRST_WITH_PARAMETERS}. */
    int cuFuncGetParamInfo(long function, long index, long offset, long bytes);

    int cuLaunchKernel(
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threadsX,
            int threadsY,
            int threadsZ,
            int sharedBytes,
            long stream,
            long arguments,
            long extra);

    int cuStreamBeginCapture_v2(long stream, int mode);

    int cuStreamEndCapture(long stream, long graph);

    int cuGraphInstantiateWithFlags(long executable, long graph, long flags);

    int cuGraphDestroy(long graph);

    int cuGraphLaunch(long executable, long stream);

    int cuGraphExecDestroy(long executable);
}
