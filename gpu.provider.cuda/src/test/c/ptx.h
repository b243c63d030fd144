/* Runs the PTX that NVRTC makes of simple kernels, one thread after another, and checks every address. */
#pragma once
#include <cuda.h>
#include <stdbool.h>
#include <stdint.h>

enum { MOST_PARAMETERS = 128, MOST_OPERANDS = 6, LONGEST_NAME = 256 };

/* All spaces share one range of addresses, so that converting an address changes nothing. */
enum { WINDOW = 1 << 24, PARAMETER_WINDOW = WINDOW, SHARED_WINDOW = 2 * WINDOW, LOCAL_WINDOW = 3 * WINDOW };

/* The registers that every thread starts with. */
enum { ZERO, THREAD, BLOCK_SIZE = THREAD + 3, BLOCK = BLOCK_SIZE + 3, GRID_SIZE = BLOCK + 3, FIRST_FREE = GRID_SIZE + 3 };

#define OPERATIONS(X) \
    X(mov) X(cvta) X(cvt) X(ld) X(st) X(atom) X(red) X(setp) X(selp) X(bra) X(bar) X(barrier) X(membar) X(fence) \
    X(ret) X(exit) X(trap) X(add) X(sub) X(mul) X(mad) X(fma) X(div) X(rem) X(rcp) X(sqrt) X(neg) X(abs) X(min) \
    X(max) X(and) X(or) X(xor) X(not) X(shl) X(shr) X(bfe) X(bfi) X(exch) X(cas)
#define AS_OPERATION(name) OP_##name,
typedef enum { OP_unknown, OPERATIONS(AS_OPERATION) } Operation;

/* A comparison is the set of outcomes for which it holds. */
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8 };

typedef struct {
    char kind; /* b, u, s or f; 0 if there is none */
    int bits;
} Type;

/* Its value is the register's plus the constant, which covers numbers, registers and addresses. */
typedef struct {
    int reg;
    uint64_t constant;
} Operand;

typedef struct {
    Operation operation, atomic;
    Type type, source;
    int guard, comparison, lanes;
    bool negated, wide, high;
    char rounding; /* to an integer: n, z, m or p */
    Operand operands[MOST_OPERANDS];
    char text[48];
} Instruction;

typedef struct Entry {
    struct Entry *next;
    char name[LONGEST_NAME];
    int parameters, registers, length, most_threads;
    size_t offsets[MOST_PARAMETERS], sizes[MOST_PARAMETERS];
    size_t parameter_bytes, shared_bytes, local_bytes;
    Instruction *code;
} Entry;

typedef struct {
    unsigned grid[3], block[3], shared_bytes;
    char *parameters;
} Launch;

/* Reads the kernels of a module. It gives false if the text is not PTX. */
bool ptx_read(const char *text, Entry **entries);

/* Runs a kernel, and gives the error with which a device would end it. */
CUresult ptx_run(const Entry *entry, const Launch *launch);

/* What the driver supplies: where some bytes of global memory are kept, or NULL if they are not all allocated. */
void *global_memory(CUdeviceptr address, size_t bytes);

/* Reports that a rule was broken, or that the double cannot do what was asked. It returns its first argument. */
CUresult violation(CUresult result, const char *format, ...) __attribute__((format(printf, 2, 3)));
