/* The steps of gpu_loops.h on the CUDA driver API. The chain is a graph. */
#include "gpu_loops.h"
#include <cuda.h>

#define TRY(call) do { CUresult tried = (call); if (tried) return tried; } while (0)

static CUstream stream;
static CUfunction kernel;
static CUgraphExec graph;
static CUdeviceptr total, memory;

static CUresult add(int64_t n) {
    return cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]) {&total, &n}, NULL);
}

static int set_up(int index, const char *name, const char *source, size_t bytes) {
    (void) name;
    CUdevice device;
    CUcontext context;
    CUmodule module;
    CUgraph captured;
    TRY(cuInit(0));
    TRY(cuDeviceGet(&device, index));
    TRY(cuDevicePrimaryCtxRetain(&context, device));
    TRY(cuCtxSetCurrent(context));
    TRY(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
    TRY(cuMemAlloc(&total, sizeof(int64_t)));
    TRY(cuMemAlloc(&memory, bytes));
    TRY(cuMemHostAlloc(&locked, bytes, 0));
    TRY(cuModuleLoadData(&module, source));
    TRY(cuModuleGetFunction(&kernel, module, "add"));
    TRY(cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL));
    for (int n = 1; n <= CHAIN; n++) TRY(add(n));
    TRY(cuStreamEndCapture(stream, &captured));
    return cuGraphInstantiate(&graph, captured, 0);
}

static void enqueue_launch(void) { add(1); }

static void enqueue_chain(void) { cuGraphLaunch(graph, stream); }

static void enqueue_copy(int upload, void *host, size_t bytes) {
    if (upload) cuMemcpyHtoDAsync(memory, host, bytes, stream);
    else cuMemcpyDtoHAsync(host, memory, bytes, stream);
}

static void await(void) { cuStreamSynchronize(stream); }

int64_t sum(void) {
    int64_t value = 0;
    cuMemcpyDtoHAsync(&value, total, sizeof value, stream);
    await();
    return value;
}
