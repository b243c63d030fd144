/* Initialisation, devices, contexts, handles and errors. */
#include "double.h"
#include <stdarg.h>

enum { MOST_DEVICES = 16 };
static const uint64_t MARK = 0xC0DAD0B1EC0DAD0B;

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int driver_version;
CUresult sticky_error;
__thread CUcontext current;

static struct CUctx_st contexts[MOST_DEVICES];
static int devices, violations, alive;
static CUresult init_result;
static bool initialised;

static char *setting(const char *name, char *otherwise) {
    return getenv(name) ? getenv(name) : otherwise;
}

__attribute__((constructor)) static void read_settings(void) {
    driver_version = atoi(setting("CUDA_DOUBLE_VERSION", "13000"));
    init_result = atoi(setting("CUDA_DOUBLE_INIT", "0"));
    for (char *at = setting("CUDA_DOUBLE_DEVICES", "90"); *at && devices < MOST_DEVICES; at += *at == ',')
        contexts[devices++].capability = strtol(at, &at, 10);
}

CUresult violation(CUresult result, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    fprintf(stderr, "CUDA double: %s\n", text);
    violations++;
    return result;
}

/* For tests: the number of violations so far. */
API int double_violations(void) {
    LOCKED;
    return violations;
}

/* For tests: the number of handles, allocations and references to contexts that have not been given back. */
API int double_alive(void) {
    LOCKED;
    return alive;
}

CUresult check_context(const char *function) {
    if (!initialised) return violation(CUDA_ERROR_NOT_INITIALIZED, "%s was called before cuInit", function);
    if (!current) return violation(CUDA_ERROR_INVALID_CONTEXT, "%s was called with no current context", function);
    if (!current->retained)
        return violation(CUDA_ERROR_CONTEXT_IS_DESTROYED, "%s was called in a context that was released", function);
    return sticky_error;
}

CUresult check_handle(const char *function, const void *handle, Kind kind, bool own_context) {
    const Object *object = handle;
    const char *fault = (uintptr_t) handle < 4096 ? "a null handle or a default stream"
                        : object->mark != MARK || object->kind != kind ? "a handle of another kind"
                        : !object->alive ? "a handle that was destroyed"
                        : own_context && object->context != current ? "a handle of another context"
                        : NULL;
    return fault ? violation(CUDA_ERROR_INVALID_HANDLE, "%s was given %s", function, fault) : CUDA_SUCCESS;
}

void *create(Kind kind, size_t bytes) {
    Object *object = calloc(1, bytes);
    *object = (Object) {MARK, kind, true, current, NULL, current->objects};
    if (object->next) object->next->previous = object;
    current->objects = object;
    alive++;
    return object;
}

void destroy(void *handle) {
    Object *object = handle;
    *(object->previous ? &object->previous->next : &object->context->objects) = object->next;
    if (object->next) object->next->previous = object->previous;
    object->alive = false;
    alive--;
}

API CUresult cuInit(unsigned flags) {
    LOCKED;
    REQUIRE(flags == 0, INVALID_VALUE);
    initialised = init_result == CUDA_SUCCESS;
    return init_result;
}

API CUresult cuDriverGetVersion(int *version) {
    *version = driver_version;
    return CUDA_SUCCESS;
}

API CUresult cuGetErrorName(CUresult error, const char **name) {
#define NAME(code) case CUDA_ERROR_##code: *name = "CUDA_ERROR_" #code; return CUDA_SUCCESS;
    switch (error) {
        NAME(INVALID_VALUE) NAME(OUT_OF_MEMORY) NAME(NOT_INITIALIZED) NAME(NO_DEVICE) NAME(INVALID_DEVICE)
        NAME(INVALID_IMAGE) NAME(INVALID_CONTEXT) NAME(NO_BINARY_FOR_GPU) NAME(INVALID_PTX) NAME(INVALID_HANDLE)
        NAME(UNSUPPORTED_PTX_VERSION) NAME(NOT_FOUND) NAME(NOT_READY) NAME(ILLEGAL_ADDRESS) NAME(ILLEGAL_INSTRUCTION)
        NAME(MISALIGNED_ADDRESS) NAME(LAUNCH_FAILED) NAME(SYSTEM_DRIVER_MISMATCH) NAME(CONTEXT_IS_DESTROYED)
    default: *name = NULL; return CUDA_ERROR_INVALID_VALUE;
    }
}

API CUresult cuGetErrorString(CUresult error, const char **text) {
    TRY(cuGetErrorName(error, text));
    *text = "as the double reports it";
    return CUDA_SUCCESS;
}

#define ENTER_DEVICE(device) \
    LOCKED; \
    REQUIRE(initialised, NOT_INITIALIZED); \
    REQUIRE(device >= 0 && device < devices, INVALID_DEVICE)

API CUresult cuDeviceGetCount(int *count) {
    LOCKED;
    REQUIRE(initialised, NOT_INITIALIZED);
    *count = devices;
    return CUDA_SUCCESS;
}

API CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    ENTER_DEVICE(ordinal);
    *device = ordinal;
    return CUDA_SUCCESS;
}

API CUresult cuDeviceGetName(char *name, int length, CUdevice device) {
    ENTER_DEVICE(device);
    snprintf(name, length, "Test double %d (not a GPU)", device);
    return CUDA_SUCCESS;
}

/* An attribute that bears on no rule answers 1000 more than its number, so that a test can tell which was read. */
API CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
    ENTER_DEVICE(device);
    REQUIRE(attribute > 0 && attribute < CU_DEVICE_ATTRIBUTE_MAX, INVALID_VALUE);
#define ANSWER(name, answer) case CU_DEVICE_ATTRIBUTE_##name: *value = answer; break;
    switch (attribute) {
        ANSWER(COMPUTE_CAPABILITY_MAJOR, contexts[device].capability / 10)
        ANSWER(COMPUTE_CAPABILITY_MINOR, contexts[device].capability % 10)
        ANSWER(MULTIPROCESSOR_COUNT, 10) ANSWER(WARP_SIZE, 32) ANSWER(MAX_THREADS_PER_BLOCK, 1024)
        ANSWER(MAX_BLOCK_DIM_X, 1024) ANSWER(MAX_BLOCK_DIM_Y, 1024) ANSWER(MAX_BLOCK_DIM_Z, 64)
        ANSWER(MAX_GRID_DIM_X, INT32_MAX) ANSWER(MAX_GRID_DIM_Y, 65535) ANSWER(MAX_GRID_DIM_Z, 65535)
        ANSWER(MAX_SHARED_MEMORY_PER_BLOCK, 48 << 10)
        ANSWER(MAX_PITCH, INT32_MAX) ANSWER(COMPUTE_MODE, CU_COMPUTEMODE_DEFAULT)
        ANSWER(KERNEL_EXEC_TIMEOUT, 0) ANSWER(INTEGRATED, 0) ANSWER(CAN_MAP_HOST_MEMORY, 1)
        ANSWER(CONCURRENT_KERNELS, 1) ANSWER(ECC_ENABLED, 1) ANSWER(UNIFIED_ADDRESSING, 1)
        ANSWER(PCI_DOMAIN_ID, 1) ANSWER(PCI_BUS_ID, 0xa0 + device) ANSWER(PCI_DEVICE_ID, 2)
    default: *value = 1000 + attribute;
    }
    return CUDA_SUCCESS;
}

API CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
    ENTER_DEVICE(device);
    TRY(sticky_error);
    *context = &contexts[device];
    contexts[device].retained++;
    alive++;
    return CUDA_SUCCESS;
}

/* The last release destroys what is left. That stays in the count, since another user of the context would keep it. */
API CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
    ENTER_DEVICE(device);
    CUcontext context = &contexts[device];
    REQUIRE(context->retained, INVALID_CONTEXT);
    alive--;
    if (--context->retained) return CUDA_SUCCESS;
    if (!sticky_error && has_work(context)) violation(CUDA_SUCCESS, "a context was released with work under way");
    for (; context->objects; alive++) {
        if (context->objects->kind <= HOST_MEMORY) free_memory((Memory *) context->objects);
        else destroy(context->objects);
    }
    return CUDA_SUCCESS;
}

API CUresult cuCtxSetCurrent(CUcontext context) {
    LOCKED;
    REQUIRE(initialised, NOT_INITIALIZED);
    REQUIRE(!context || (context >= contexts && context < contexts + devices), INVALID_CONTEXT);
    current = context;
    return CUDA_SUCCESS;
}

/* NVRTC asks for a private table, to use the driver's cache on disk, and does without it. */
API CUresult cuGetExportTable(const void **table, const CUuuid *id) {
    (void) id;
    *table = NULL;
    return CUDA_ERROR_NOT_SUPPORTED;
}
