/* The library of the contract tests. It is built more than once, each time with another IDENTITY. */
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <unistd.h>

#ifdef UNRESOLVED
int defined_nowhere(void);
int unresolved(void) { return defined_nowhere(); }
#endif

int variable = IDENTITY;
int identity(void) { return IDENTITY; }
/* This call goes through the loader, which would prefer a library that was opened globally. */
int identityOfCallee(void) { return identity(); }

int8_t negateByte(int8_t x) { return -x; }
int16_t negateShort(int16_t x) { return -x; }
int32_t negateInt(int32_t x) { return -x; }
int64_t negateLong(int64_t x) { return -x; }
float negateFloat(float x) { return -x; }
double negateDouble(double x) { return -x; }
void store(int *target, int value) { *target = value; }

/* Both kinds of argument overflow their registers. */
void spread(double *out, int8_t a, double b, int16_t c, float d, int32_t e, double f, int64_t g, float h, int8_t i,
            double j, int16_t k, float l, int32_t m, double n, int64_t o, float p, int8_t q, double r, float s) {
    double all[] = {a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s};
    for (unsigned index = 0; index < sizeof all / sizeof *all; index++) out[index] = all[index];
}

int32_t narrowSuccessor(int32_t handle) { return handle + 1; }
int64_t wideSuccessor(int64_t handle) { return handle + 1; }

int count(void) { static int calls; return ++calls; }

/* Sets the flag to 1, and waits for another thread to change it. */
void block(volatile int *flag) {
    *flag = 1;
    while (*flag == 1) usleep(100);
}

void blockThenFill(volatile int *flag, int *elements, int length, int first) {
    block(flag);
    for (int index = 0; index < length; index++) elements[index] += first + index;
}

double callMixed(double (*f)(int8_t, int16_t, int32_t, int64_t, float, double)) {
    return f(-1, -2, -3, -(1LL << 40), 0.5f, 0.25);
}
int callInt(int (*f)(int), int x) { return f(x); }
void callVoid(void (*f)(void)) { f(); }

struct call { int (*f)(int); int value; };
static void *run(void *argument) {
    struct call *call = argument;
    call->value = call->f(call->f(call->value));
    return 0;
}
int callTwiceOnNewThread(int (*f)(int), int x) {
    struct call call = {f, x};
    pthread_t thread;
    pthread_create(&thread, 0, run, &call);
    pthread_join(thread, 0);
    return call.value;
}

static void thief(int number) { (void) number; }
void steal(int number) { signal(number, thief); }
void release(int number) { signal(number, SIG_DFL); }
void *handlerOf(int number) {
    struct sigaction action = {0};
    sigaction(number, 0, &action);
    return action.sa_handler;
}
__attribute__((constructor)) static void stealWhenLoaded(void) { steal(SIGTERM); }
