/*
 * A stand-in for libcuda.so.1 that holds its caller to the rules in cuda.h. It serves tests alone, and a run on it is
 * not a run on a GPU.
 *
 * - An error that cuda.h documents is returned as documented.
 * - What cuda.h leaves undefined, and what only a faulty binding would do, is a violation: it is counted, and printed
 *   on standard error after "CUDA double: ".
 * - Work is done as late as cuda.h allows, so a missing wait gives wrong data or a violation every time.
 * - The host cannot read a device address, and new memory is not zeroed.
 *
 * It reads three variables when it is loaded:
 *   CUDA_DOUBLE_VERSION  what cuDriverGetVersion says (13000)
 *   CUDA_DOUBLE_INIT     what cuInit returns (0)
 *   CUDA_DOUBLE_DEVICES  the compute capability of each device, with commas (90)
 */
#pragma once
#define _GNU_SOURCE
#include "ptx.h"
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define API __attribute__((visibility("default")))

typedef enum { DEVICE_MEMORY, HOST_MEMORY, STREAM, EVENT, MODULE, FUNCTION, GRAPH, EXECUTABLE } Kind;

/* The start of all that a handle points to. None is ever freed, so that a stale handle is recognised. */
typedef struct Object {
    uint64_t mark;
    Kind kind;
    bool alive;
    CUcontext context;
    struct Object *previous, *next;
} Object;

struct CUctx_st {
    int retained, capability;
    size_t allocated;
    Object *objects;
};

typedef struct {
    Object object;
    uint64_t address;
    size_t bytes;
    char *data;
} Memory;

struct CUfunc_st {
    Object object;
    const Entry *entry;
    CUmodule module;
};

/* One command in a stream or a graph. */
typedef struct Work {
    struct Work *next;
    enum { COPY, FILL, KERNEL, REPLAY, RECORD, WAIT } what;
    uint64_t to, from; /* for WAIT, "from" is the count of commands that "other" must have done */
    size_t bytes, unit, pitch, rows;
    Memory *locked;
    CUfunction function;
    Launch launch;
    struct Work *replayed;
    CUevent event;
    CUstream other;
} Work;

extern pthread_mutex_t lock;
extern int driver_version;
extern CUresult sticky_error;
extern __thread CUcontext current;

#define TRY(call) do { CUresult tried = (call); if (tried) return tried; } while (0)
#define REQUIRE(condition, error) \
    do { if (!(condition)) return violation(CUDA_ERROR_##error, "%s needs %s", __func__, #condition); } while (0)

static inline void unlock(pthread_mutex_t **held) { pthread_mutex_unlock(*held); }
#define LOCKED pthread_mutex_t *held __attribute__((cleanup(unlock))) = &lock; pthread_mutex_lock(held)

/* Starts a function that works in the current context. */
#define ENTER LOCKED; TRY(check_context(__func__))
#define USE(handle, kind) TRY(check_handle(__func__, handle, kind, true))
#define USE_FROM_ANY_CONTEXT(handle, kind) TRY(check_handle(__func__, handle, kind, false))

CUresult check_context(const char *function);
CUresult check_handle(const char *function, const void *handle, Kind kind, bool own_context);
void *create(Kind kind, size_t bytes);
void destroy(void *handle);

Memory *memory_at(Kind kind, uint64_t address, size_t bytes);
void free_memory(Memory *memory);
CUresult move_bytes(const Work *work);
CUresult run_kernel(const Work *work);

CUresult enqueue(CUstream stream, Work work);
bool has_work(CUcontext context);
