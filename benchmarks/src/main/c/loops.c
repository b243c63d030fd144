/* The baseline: the loops of JavaLoops.java, in C. They run inside the ranks' JVMs, on the same buffers. */
#include <mpi.h>
#include <stdint.h>

enum { TAG = 0, IN_FLIGHT = 64 };

void pingPong(const double *out, double *in, int count, int peer, int iterations) {
    for (int i = 0; i < iterations; i++) {
        if (peer == 1) MPI_Send(out, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD);
        MPI_Recv(in, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (peer == 0) MPI_Send(out, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD);
    }
}

void exchange(const double *out, double *in, int count, int peer, int iterations) {
    for (int i = 0; i < iterations; i++) {
        MPI_Sendrecv(out, count, MPI_DOUBLE, peer, TAG, in, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
    }
}

void allReduce(const double *out, double *in, int count, int iterations) {
    for (int i = 0; i < iterations; i++) {
        MPI_Allreduce(out, in, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    }
}

void inFlight(const double *out, double *in, int count, int peer, int iterations) {
    MPI_Request requests[IN_FLIGHT];
    for (int i = 0; i < iterations; i++) {
        for (int sender = 0; sender < 2; sender++) {
            for (int slot = 0; slot < IN_FLIGHT; slot++) {
                if (sender == peer) {
                    MPI_Irecv(in + slot * count, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD, &requests[slot]);
                } else {
                    MPI_Isend(out + slot * count, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD, &requests[slot]);
                }
            }
            MPI_Waitall(IN_FLIGHT, requests, MPI_STATUSES_IGNORE);
        }
    }
}

void barrier(void) { MPI_Barrier(MPI_COMM_WORLD); }

/* Whether this is the library that Backplane has initialised, at the thread level that all contenders share. */
int isReady(void) {
    int initialized, level = MPI_THREAD_SINGLE;
    MPI_Initialized(&initialized);
    if (initialized) MPI_Query_thread(&level);
    return level == MPI_THREAD_MULTIPLE;
}

/* What the bare contenders need from mpi.h. */
int64_t world(void) { return (intptr_t) MPI_COMM_WORLD; }
int64_t doubleType(void) { return (intptr_t) MPI_DOUBLE; }
int64_t sum(void) { return (intptr_t) MPI_SUM; }
int64_t noStatus(void) { return (intptr_t) MPI_STATUS_IGNORE; }
int64_t noStatuses(void) { return (intptr_t) MPI_STATUSES_IGNORE; }
int requestBytes(void) { return sizeof(MPI_Request); }
