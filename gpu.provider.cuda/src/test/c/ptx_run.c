/* Runs instructions. Each thread of a block goes on until it ends or meets a barrier, and then the next one does. */
#include "ptx.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FINISHED = -1 };

typedef struct {
    const Entry *entry;
    const Launch *launch;
    char *shared, *local;
    uint64_t *registers;
} Thread;

/* Cuts bits to the width of a type, and extends them again as its sign requires. */
static uint64_t fit(uint64_t bits, Type type) {
    int unused = (64 - type.bits) & 63;
    return type.kind == 's' ? (uint64_t) ((int64_t) (bits << unused) >> unused) : bits << unused >> unused;
}

typedef union {
    uint64_t bits;
    float single;
    double full;
} Value;

static double real(uint64_t bits, Type type) {
    Value value = {bits};
    return type.bits == 32 ? value.single : value.full;
}

static uint64_t bits_of(double number, Type type) {
    Value value = {0};
    if (type.bits == 32) value.single = number;
    else value.full = number;
    return value.bits;
}

static __int128 whole(uint64_t bits, Type type) {
    return type.kind == 's' ? (__int128) (int64_t) fit(bits, type) : (__int128) fit(bits, type);
}

static int compare(uint64_t a, uint64_t b, Type type) {
    long double x = type.kind == 'f' ? (long double) real(a, type) : (long double) whole(a, type);
    long double y = type.kind == 'f' ? (long double) real(b, type) : (long double) whole(b, type);
    return x < y ? LESS : x == y ? EQUAL : x > y ? GREATER : UNORDERED;
}

static uint64_t convert(uint64_t bits, const Instruction *in) {
    if (in->source.kind != 'f') {
        __int128 number = whole(bits, in->source);
        if (in->type.kind != 'f') return fit(number, in->type);
        return bits_of(in->type.bits == 32 ? (float) number : (double) number, in->type);
    }
    double x = real(bits, in->source);
    char mode = in->rounding;
    x = mode == 'n' ? rint(x) : mode == 'z' ? trunc(x) : mode == 'm' ? floor(x) : mode == 'p' ? ceil(x) : x;
    return in->type.kind == 'f' ? bits_of(x, in->type) : fit((__int128) x, in->type);
}

/* One operation on floats gives the same in double precision, rounded once more, except for the fused one. */
static bool calculate_real(Operation operation, Type type, const uint64_t *of, uint64_t *result) {
    double x = real(of[0], type), y = real(of[1], type), z = real(of[2], type), r;
    switch (operation) {
    case OP_add: r = x + y; break;
    case OP_sub: r = x - y; break;
    case OP_mul: r = x * y; break;
    case OP_mad: case OP_fma: r = type.bits == 32 ? fmaf(x, y, z) : fma(x, y, z); break;
    case OP_div: r = x / y; break;
    case OP_rcp: r = 1 / x; break;
    case OP_sqrt: r = sqrt(x); break;
    case OP_neg: r = -x; break;
    case OP_abs: r = fabs(x); break;
    case OP_min: r = fmin(x, y); break;
    case OP_max: r = fmax(x, y); break;
    default: return false;
    }
    *result = bits_of(r, type);
    return true;
}

static bool calculate(Operation operation, const Instruction *in, const uint64_t *of, uint64_t *result) {
    Type type = in->type;
    if (type.kind == 'f') return calculate_real(operation, type, of, result);
    __int128 x = whole(of[0], type), y = whole(of[1], type), r;
    uint32_t shift = (uint32_t) of[1] < 64 ? (uint32_t) of[1] : 64;
    switch (operation) {
    case OP_add: r = x + y; break;
    case OP_sub: r = x - y; break;
    case OP_mul: case OP_mad: r = (x * y >> (in->high ? type.bits : 0)) + (operation == OP_mad ? of[2] : 0); break;
    case OP_div: r = y ? x / y : -1; break;
    case OP_rem: r = y ? x % y : x; break;
    case OP_neg: r = -x; break;
    case OP_abs: r = x < 0 ? -x : x; break;
    case OP_min: r = x < y ? x : y; break;
    case OP_max: r = x > y ? x : y; break;
    case OP_and: r = x & y; break;
    case OP_or: r = x | y; break;
    case OP_xor: r = x ^ y; break;
    case OP_not: r = ~x; break;
    case OP_shl: r = x << shift; break;
    case OP_shr: r = x >> shift; break;
    case OP_bfe: r = fit(x >> shift, (Type) {type.kind, of[2]}); break;
    case OP_bfi: r = y ^ ((y ^ x << of[2]) & (((__int128) 1 << of[3]) - 1) << of[2]); break;
    case OP_exch: r = y; break;
    case OP_cas: r = x == y ? of[2] : x; break;
    default: return false;
    }
    *result = fit(r, (Type) {type.kind, in->wide ? 2 * type.bits : type.bits});
    return true;
}

static char *locate(const Thread *thread, uint64_t address, size_t bytes) {
    size_t offset = address % WINDOW, end = offset + bytes;
    const Entry *entry = thread->entry;
    switch (address - offset) {
    case PARAMETER_WINDOW: return end <= entry->parameter_bytes ? thread->launch->parameters + offset : NULL;
    case SHARED_WINDOW: return end <= entry->shared_bytes + thread->launch->shared_bytes ? thread->shared + offset : NULL;
    case LOCAL_WINDOW: return end <= entry->local_bytes ? thread->local + offset : NULL;
    default: return global_memory(address, bytes);
    }
}

static CUresult unknown(const Thread *thread, const Instruction *in) {
    return violation(CUDA_ERROR_ILLEGAL_INSTRUCTION, "cannot interpret '%s' in %s", in->text, thread->entry->name);
}

static CUresult access_memory(const Thread *thread, const Instruction *in, const uint64_t *values) {
    bool loads = in->operation == OP_ld || in->operation == OP_atom;
    const uint64_t *from_address = values + (loads ? in->lanes : 0);
    size_t bytes = in->type.bits / 8;
    char *at = locate(thread, *from_address, bytes * in->lanes);
    if (!at) return CUDA_ERROR_ILLEGAL_ADDRESS;
    if (*from_address % (bytes * in->lanes)) return CUDA_ERROR_MISALIGNED_ADDRESS;
    for (int lane = 0; lane < in->lanes; lane++, at += bytes) {
        uint64_t old = 0, new = from_address[1 + lane];
        if (in->operation != OP_st) memcpy(&old, at, bytes);
        if (in->atomic && !calculate(in->atomic, in, (uint64_t[]) {old, new, from_address[2], 0}, &new))
            return unknown(thread, in);
        if (in->operation != OP_ld) memcpy(at, &new, bytes);
        if (loads) thread->registers[in->operands[lane].reg] = fit(old, in->type);
    }
    return CUDA_SUCCESS;
}

static CUresult resume(const Thread *thread, int *next) {
    uint64_t *registers = thread->registers, values[2 * MOST_OPERANDS] = {0};
    for (;;) {
        const Instruction *in = &thread->entry->code[(*next)++];
        if (in->guard && (registers[in->guard] & 1) == in->negated) continue;
        for (int i = 0; i < MOST_OPERANDS; i++) values[i] = registers[in->operands[i].reg] + in->operands[i].constant;
        uint64_t *result = &registers[in->operands[0].reg];
        CUresult error;
        switch (in->operation) {
        case OP_mov: case OP_cvta: *result = fit(values[1], in->type); break;
        case OP_cvt: *result = convert(values[1], in); break;
        case OP_setp: *result = (compare(values[1], values[2], in->type) & in->comparison) != 0; break;
        case OP_selp: *result = values[3] & 1 ? values[1] : values[2]; break;
        case OP_bra: *next = values[0]; break;
        case OP_membar: case OP_fence: break;
        case OP_bar: case OP_barrier: return CUDA_SUCCESS;
        case OP_ret: case OP_exit: *next = FINISHED; return CUDA_SUCCESS;
        case OP_trap: return CUDA_ERROR_LAUNCH_FAILED;
        case OP_ld: case OP_st: case OP_atom: case OP_red:
            if ((error = access_memory(thread, in, values))) return error;
            break;
        default:
            if (!calculate(in->operation, in, values + 1, result)) return unknown(thread, in);
        }
    }
}

static void set_place(uint64_t *place, uint64_t *size, uint64_t number, const unsigned *extent) {
    for (int axis = 0; axis < 3; number /= extent[axis++]) {
        place[axis] = number % extent[axis];
        size[axis] = extent[axis];
    }
}

CUresult ptx_run(const Entry *entry, const Launch *launch) {
    int threads = launch->block[0] * launch->block[1] * launch->block[2], next[threads];
    uint64_t blocks = (uint64_t) launch->grid[0] * launch->grid[1] * launch->grid[2];
    size_t shared_bytes = entry->shared_bytes + launch->shared_bytes;
    uint64_t *registers = calloc(threads, entry->registers * sizeof *registers);
    char *shared = malloc(shared_bytes + 1), *local = malloc(threads * entry->local_bytes + 1);
    CUresult error = CUDA_SUCCESS;
    /* Blocks may run in any order, so the last goes first. */
    for (uint64_t block = blocks; block-- && !error;) {
        memset(shared, 0xCD, shared_bytes);
        for (int i = 0; i < threads; i++) {
            uint64_t *own = registers + i * entry->registers;
            set_place(own + THREAD, own + BLOCK_SIZE, i, launch->block);
            set_place(own + BLOCK, own + GRID_SIZE, block, launch->grid);
            next[i] = 0;
        }
        for (bool waiting = true; waiting && !error;) {
            waiting = false;
            for (int i = 0; i < threads && !error; i++) {
                Thread thread = {entry, launch, shared, local + i * entry->local_bytes, registers + i * entry->registers};
                if (next[i] != FINISHED) error = resume(&thread, &next[i]);
                waiting |= next[i] != FINISHED;
            }
        }
    }
    free(registers);
    free(shared);
    free(local);
    return error;
}
