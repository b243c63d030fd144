/* The baseline on a device: the loops of JavaBench.java, in C. A vendor's file supplies the steps. */
#include <stdint.h>
#include <stdlib.h>

enum { CHAIN = 20 };

static void *locked, *pageable;

static int set_up(int index, const char *name, const char *source, size_t bytes);
static void enqueue_launch(void);
static void enqueue_chain(void);
static void enqueue_copy(int upload, void *host, size_t bytes);
static void await(void);
int64_t sum(void);

/* Returns 0, or the vendor's error. A later error shows as a wrong result. */
int start(int index, const char *name, const char *source, size_t bytes) {
    pageable = calloc(bytes, 1);
    return pageable ? set_up(index, name, source, bytes) : -1;
}

void launch(int iterations) {
    for (int i = 0; i < iterations; i++) enqueue_launch();
    await();
}

void launchAndWait(int iterations) {
    for (int i = 0; i < iterations; i++) {
        enqueue_launch();
        await();
    }
}

void chain(int iterations) {
    for (int i = 0; i < iterations; i++) enqueue_chain();
    await();
}

void *host(int is_pageable) { return is_pageable ? pageable : locked; }

void copies(int upload, int is_pageable, int bytes, int iterations) {
    for (int i = 0; i < iterations; i++) {
        enqueue_copy(upload, host(is_pageable), bytes);
        await();
    }
}
