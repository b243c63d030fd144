/* The steps of gpu_loops.h on OpenCL, with shared virtual memory. An argument is set only when it changes. */
#define CL_TARGET_OPENCL_VERSION 200
#include "gpu_loops.h"
#include <CL/cl.h>
#include <string.h>

#define TRY(call) do { call; if (status) return status; } while (0)

static cl_command_queue queue;
static cl_kernel add_one, add_any;
static void *total, *memory;

static cl_device_id device_named(const char *name) {
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < 16; p++) {
        cl_device_id devices[16];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 16, devices, &count);
        for (cl_uint d = 0; d < count && d < 16; d++) {
            char own[256] = "";
            clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof own, own, NULL);
            if (strstr(own, name)) return devices[d];
        }
    }
    return NULL;
}

static int set_up(int index, const char *name, const char *source, size_t bytes) {
    (void) index;
    cl_int status;
    cl_device_id device = device_named(name);
    cl_context context;
    cl_program program;
    cl_mem buffer;
    TRY(context = clCreateContext(NULL, 1, &device, NULL, NULL, &status));
    TRY(queue = clCreateCommandQueueWithProperties(context, device, NULL, &status));
    TRY(buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, &status));
    TRY(locked = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &status));
    total = clSVMAlloc(context, CL_MEM_READ_WRITE, sizeof(int64_t), 0);
    memory = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, 0);
    TRY(program = clCreateProgramWithSource(context, 1, &source, NULL, &status));
    TRY(status = clBuildProgram(program, 1, &device, NULL, NULL, NULL));
    TRY(add_one = clCreateKernel(program, "add", &status));
    TRY(add_any = clCreateKernel(program, "add", &status));
    TRY(status = clSetKernelArgSVMPointer(add_one, 0, total));
    TRY(status = clSetKernelArgSVMPointer(add_any, 0, total));
    return clSetKernelArg(add_one, 1, sizeof(int64_t), &(int64_t) {1});
}

static void enqueue(cl_kernel kernel) {
    static const size_t one = 1;
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL);
}

static void enqueue_launch(void) { enqueue(add_one); }

static void enqueue_chain(void) {
    for (int64_t n = 1; n <= CHAIN; n++) {
        clSetKernelArg(add_any, 1, sizeof n, &n);
        enqueue(add_any);
    }
}

static void enqueue_copy(int upload, void *host, size_t bytes) {
    clEnqueueSVMMemcpy(queue, CL_FALSE, upload ? memory : host, upload ? host : memory, bytes, 0, NULL, NULL);
}

static void await(void) { clFinish(queue); }

int64_t sum(void) {
    int64_t value = 0;
    clEnqueueSVMMemcpy(queue, CL_TRUE, &value, total, sizeof value, 0, NULL, NULL);
    return value;
}
