/* Allocation, copies and fills. */
#include "double.h"
#include <sys/mman.h>

static const size_t CAPACITY = (size_t) 6 << 30;

/* No process can map these addresses. They are never reused, and a gap follows each allocation. */
static uint64_t next_address = (uint64_t) 1 << 60;

static Memory **allocations;
static int allocated;

Memory *memory_at(Kind kind, uint64_t address, size_t bytes) {
    for (int i = allocated; i--;) {
        Memory *memory = allocations[i];
        uint64_t offset = address - memory->address;
        if (memory->object.kind == kind && offset < memory->bytes && bytes <= memory->bytes - offset) return memory;
    }
    return NULL;
}

/* With unified addressing, a kernel also reaches page-locked memory. */
void *global_memory(CUdeviceptr address, size_t bytes) {
    Memory *memory = memory_at(DEVICE_MEMORY, address, bytes);
    memory = memory ? memory : memory_at(HOST_MEMORY, address, bytes);
    return memory ? memory->data + (address - memory->address) : NULL;
}

static CUresult allocate(Kind kind, size_t bytes, uint64_t *address) {
    REQUIRE(bytes > 0, INVALID_VALUE);
    if (bytes > CAPACITY - (kind == DEVICE_MEMORY ? current->allocated : 0)) return CUDA_ERROR_OUT_OF_MEMORY;
    char *data = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data == MAP_FAILED) return CUDA_ERROR_OUT_OF_MEMORY;
    memset(data, 0xCD, bytes < 1 << 20 ? bytes : 1 << 20);
    Memory *memory = create(kind, sizeof *memory);
    memory->data = data;
    memory->bytes = bytes;
    memory->address = *address = kind == DEVICE_MEMORY ? next_address : (uintptr_t) data;
    next_address += (bytes | 0xffff) + 0x10001;
    current->allocated += kind == DEVICE_MEMORY ? bytes : 0;
    allocations = realloc(allocations, ++allocated * sizeof *allocations);
    allocations[allocated - 1] = memory;
    return CUDA_SUCCESS;
}

void free_memory(Memory *memory) {
    for (int i = 0; i < allocated; i++)
        if (allocations[i] == memory) allocations[i] = allocations[--allocated];
    memory->object.context->allocated -= memory->object.kind == DEVICE_MEMORY ? memory->bytes : 0;
    munmap(memory->data, memory->bytes);
    destroy(memory);
}

/* It "may" wait for the device, says cuda.h, so this does not. Work that still needs the memory then fails. */
static CUresult give_back(Kind kind, uint64_t address) {
    Memory *memory = memory_at(kind, address, 1);
    REQUIRE(memory && memory->address == address, INVALID_VALUE);
    free_memory(memory);
    return CUDA_SUCCESS;
}

API CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    TRY(cuDeviceGet(&device, device));
    *bytes = CAPACITY;
    return CUDA_SUCCESS;
}

API CUresult cuMemGetInfo(size_t *available, size_t *total) {
    ENTER;
    *available = CAPACITY - current->allocated;
    *total = CAPACITY;
    return CUDA_SUCCESS;
}

API CUresult cuMemAlloc(CUdeviceptr *address, size_t bytes) {
    ENTER;
    return allocate(DEVICE_MEMORY, bytes, (uint64_t *) address);
}

API CUresult cuMemFree(CUdeviceptr address) {
    ENTER;
    return give_back(DEVICE_MEMORY, address);
}

API CUresult cuMemHostAlloc(void **address, size_t bytes, unsigned flags) {
    ENTER;
    REQUIRE(flags <= (CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP), INVALID_VALUE);
    return allocate(HOST_MEMORY, bytes, (uint64_t *) address);
}

API CUresult cuMemFreeHost(void *address) {
    ENTER;
    return give_back(HOST_MEMORY, (uintptr_t) address);
}

static char *bytes_at(uint64_t address, size_t bytes) {
    return address >> 60 ? global_memory(address, bytes) : (char *) address;
}

CUresult move_bytes(const Work *work) {
    bool fill = work->what == FILL;
    char *to = bytes_at(work->to, (fill ? (work->rows - 1) * work->pitch : 0) + work->bytes);
    const char *from = fill ? (const char *) &work->from : bytes_at(work->from, work->bytes);
    if (!to || !from || (work->locked && !work->locked->object.alive))
        return violation(CUDA_ERROR_ILLEGAL_ADDRESS, "memory was freed before a copy or fill of it was done");
    if (!fill) memcpy(to, from, work->bytes);
    for (size_t row = 0; fill && row < work->rows; row++, to += work->pitch) {
        memcpy(to, from, work->unit);
        for (size_t done = work->unit; done < work->bytes; done *= 2)
            memcpy(to + done, to, done < work->bytes - done ? done : work->bytes - done);
    }
    return CUDA_SUCCESS;
}

/* A copy with pageable memory "might be synchronous", so it is as late here as any other. */
static CUresult copy_with_host(uint64_t to, uint64_t from, size_t bytes, CUstream stream, bool upload) {
    uint64_t host = upload ? from : to;
    Memory *locked = memory_at(HOST_MEMORY, host, 1);
    REQUIRE(host && !(host >> 60) && memory_at(DEVICE_MEMORY, upload ? to : from, bytes), INVALID_VALUE);
    REQUIRE(!locked || memory_at(HOST_MEMORY, host, bytes), INVALID_VALUE);
    return enqueue(stream, (Work) {.what = COPY, .to = to, .from = from, .bytes = bytes, .locked = locked});
}

API CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t bytes, CUstream stream) {
    ENTER;
    return copy_with_host(to, (uintptr_t) from, bytes, stream, true);
}

API CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t bytes, CUstream stream) {
    ENTER;
    return copy_with_host((uintptr_t) to, from, bytes, stream, false);
}

API CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream) {
    ENTER;
    REQUIRE(memory_at(DEVICE_MEMORY, to, bytes) && memory_at(DEVICE_MEMORY, from, bytes), INVALID_VALUE);
    REQUIRE(to + bytes <= from || from + bytes <= to, INVALID_VALUE);
    return enqueue(stream, (Work) {.what = COPY, .to = to, .from = from, .bytes = bytes});
}

static CUresult fill(CUdeviceptr to, size_t pitch, unsigned value, size_t unit, size_t width, size_t rows, CUstream on) {
    ENTER;
    size_t bytes = width * unit;
    REQUIRE(to % unit == 0 && pitch % unit == 0 && pitch >= bytes && bytes > 0 && rows > 0, INVALID_VALUE);
    REQUIRE(memory_at(DEVICE_MEMORY, to, (rows - 1) * pitch + bytes), INVALID_VALUE);
    return enqueue(on, (Work) {
        .what = FILL, .to = to, .from = value, .bytes = bytes, .unit = unit, .pitch = pitch, .rows = rows});
}

API CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) {
    return fill(to, count, value, 1, count, 1, stream);
}

API CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) {
    return fill(to, 2 * count, value, 2, count, 1, stream);
}

API CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) {
    return fill(to, 4 * count, value, 4, count, 1, stream);
}

/* The copies that block, which only the benchmarks' JCuda loops use. */
API CUresult cuMemcpyHtoD(CUdeviceptr to, const void *from, size_t bytes) {
    ENTER;
    return move_bytes(&(Work) {.what = COPY, .to = to, .from = (uintptr_t) from, .bytes = bytes});
}

API CUresult cuMemcpyDtoH(void *to, CUdeviceptr from, size_t bytes) {
    ENTER;
    return move_bytes(&(Work) {.what = COPY, .to = (uintptr_t) to, .from = from, .bytes = bytes});
}
