/* The baseline for the families of calls. Operation.java says what each does. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#if MPI_VERSION < 4
#include <mpi-ext.h>
#define MPI_Allreduce_init MPIX_Allreduce_init
#endif

enum {
    ASYNC_ALL_REDUCE = 4,
    PERSISTENT_ALL_REDUCE,
    PERSISTENT_EXCHANGE,
    NEIGHBOURS,
    ALL_TO_ALL_W,
    MATCHED_PROBE,
    BUFFERED_SEND,
    STRIDED,
    STRIDED_1K,
    PACK,
    USER_REDUCTION,
    COMPLEX_REDUCTION,
    LOCAL_REDUCE,
    PUT,
    GET,
    ACCUMULATE,
    FILE_WRITE,
    FILE_READ,
    SWITCH_POINT,
};

enum { TAG = 0 };

typedef struct {
    int operation, count, peer;
    const double *out;
    double *in;
    MPI_Request requests[2];
    MPI_Comm graph;
    MPI_Datatype strided;
    MPI_Op sum;
    MPI_Win window;
    MPI_File file;
} Family;

static void add(void *earlier, void *later, int *count, MPI_Datatype *type) {
    (void) type;
    for (int i = 0, end = *count; i < end; i++) ((double *) later)[i] += ((double *) earlier)[i];
}

/* A process has one such buffer, so Open MPI's binding uses this one too. The sizes come in rising order. */
static void attachBuffer(int count) {
    static void *buffer;
    int bytes;
    if (buffer) MPI_Buffer_detach(&buffer, &bytes);
    bytes = 4 * (count * sizeof(double) + MPI_BSEND_OVERHEAD) + (1 << 16);
    buffer = realloc(buffer, bytes);
    MPI_Buffer_attach(buffer, bytes);
}

Family *prepareFamily(int operation, const double *out, double *in, int count, int unit, int peer) {
    Family *f = malloc(sizeof *f);
    *f = (Family) {.operation = operation, .count = count, .peer = peer, .out = out, .in = in};
    char path[64];
    void *base;
    int weight = 1;
    switch (operation) {
    case PERSISTENT_ALL_REDUCE:
        MPI_Allreduce_init(out, in, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL, f->requests);
        break;
    case PERSISTENT_EXCHANGE:
        MPI_Recv_init(in, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD, &f->requests[0]);
        MPI_Send_init(out, count, MPI_DOUBLE, peer, TAG, MPI_COMM_WORLD, &f->requests[1]);
        break;
    case NEIGHBOURS:
        MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &peer, &weight, 1, &peer, &weight, MPI_INFO_NULL, 0,
                                       &f->graph);
        break;
    case BUFFERED_SEND:
        attachBuffer(count);
        break;
    case STRIDED:
    case STRIDED_1K:
    case PACK:
        MPI_Type_vector(count / unit, unit, 2 * unit, MPI_DOUBLE, &f->strided);
        MPI_Type_commit(&f->strided);
        break;
    case USER_REDUCTION:
        MPI_Op_create(add, 1, &f->sum);
        break;
    case PUT:
    case GET:
    case ACCUMULATE:
        // MPICH 4 misplaces a part that does not start on a line of the cache.
        MPI_Win_allocate((count * sizeof *in + 63) / 64 * 64, sizeof *in, MPI_INFO_NULL, MPI_COMM_WORLD, &base,
                         &f->window);
        for (int i = 0; i < count; i++) ((double *) base)[i] = 0;
        MPI_Barrier(MPI_COMM_WORLD);
        MPI_Win_lock_all(0, f->window);
        break;
    case FILE_WRITE:
    case FILE_READ:
        snprintf(path, sizeof path, "/dev/shm/backplane-benchmark-%d", getpid()); /* Rig.file() */
        MPI_File_open(MPI_COMM_SELF, path, MPI_MODE_RDWR, MPI_INFO_NULL, &f->file);
        break;
    }
    return f;
}

static void allToAllW(Family *f) {
    int counts[2] = {0, 0}, offsets[2] = {0, 0};
    MPI_Datatype types[2] = {MPI_DOUBLE, MPI_DOUBLE};
    counts[f->peer] = f->count;
    MPI_Alltoallw(f->out, counts, offsets, types, f->in, counts, offsets, types, MPI_COMM_WORLD);
}

static void matchedProbe(Family *f) {
    MPI_Message message;
    MPI_Status status;
    if (f->peer == 1) MPI_Send(f->out, f->count, MPI_DOUBLE, f->peer, TAG, MPI_COMM_WORLD);
    MPI_Mprobe(f->peer, TAG, MPI_COMM_WORLD, &message, &status);
    MPI_Mrecv(f->in, f->count, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
    if (f->peer == 0) MPI_Send(f->out, f->count, MPI_DOUBLE, f->peer, TAG, MPI_COMM_WORLD);
}

static void bufferedSend(Family *f) {
    if (f->peer == 1) MPI_Bsend(f->out, f->count, MPI_DOUBLE, f->peer, TAG, MPI_COMM_WORLD);
    MPI_Recv(f->in, f->count, MPI_DOUBLE, f->peer, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (f->peer == 0) MPI_Bsend(f->out, f->count, MPI_DOUBLE, f->peer, TAG, MPI_COMM_WORLD);
}

static void pack(Family *f) {
    double *packed = f->in + 2 * f->count;
    int bytes = f->count * sizeof *packed, written = 0, read = 0;
    MPI_Pack(f->out, 1, f->strided, packed, bytes, &written, MPI_COMM_WORLD);
    MPI_Unpack(packed, bytes, &read, f->in, 1, f->strided, MPI_COMM_WORLD);
}

static void step(Family *f, int operation) {
    const double *out = f->out;
    double *in = f->in;
    int count = f->count, peer = f->peer;
    switch (operation) {
    case SWITCH_POINT:
        MPI_Allreduce(out, in, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
        break;
    case ASYNC_ALL_REDUCE:
        MPI_Iallreduce(out, in, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, f->requests);
        MPI_Wait(f->requests, MPI_STATUS_IGNORE);
        break;
    case PERSISTENT_ALL_REDUCE:
        MPI_Start(f->requests);
        MPI_Wait(f->requests, MPI_STATUS_IGNORE);
        break;
    case PERSISTENT_EXCHANGE:
        MPI_Startall(2, f->requests);
        MPI_Waitall(2, f->requests, MPI_STATUSES_IGNORE);
        break;
    case NEIGHBOURS:
        MPI_Neighbor_allgather(out, count, MPI_DOUBLE, in, count, MPI_DOUBLE, f->graph);
        break;
    case ALL_TO_ALL_W:
        allToAllW(f);
        break;
    case MATCHED_PROBE:
        matchedProbe(f);
        break;
    case BUFFERED_SEND:
        bufferedSend(f);
        break;
    case STRIDED:
    case STRIDED_1K:
        MPI_Sendrecv(out, 1, f->strided, peer, TAG, in, 1, f->strided, peer, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        break;
    case PACK:
        pack(f);
        break;
    case USER_REDUCTION:
        MPI_Allreduce(out, in, count, MPI_DOUBLE, f->sum, MPI_COMM_WORLD);
        break;
    case COMPLEX_REDUCTION:
        MPI_Allreduce(out, in, count / 2, MPI_C_DOUBLE_COMPLEX, MPI_SUM, MPI_COMM_WORLD);
        break;
    case LOCAL_REDUCE:
        MPI_Reduce_local(out, in, count, MPI_DOUBLE, MPI_MAX);
        break;
    case PUT:
        MPI_Put(out, count, MPI_DOUBLE, peer, 0, count, MPI_DOUBLE, f->window);
        MPI_Win_flush(peer, f->window);
        break;
    case GET:
        MPI_Get(in, count, MPI_DOUBLE, peer, 0, count, MPI_DOUBLE, f->window);
        MPI_Win_flush(peer, f->window);
        break;
    case ACCUMULATE:
        MPI_Accumulate(out, count, MPI_DOUBLE, peer, 0, count, MPI_DOUBLE, MPI_MAX, f->window);
        MPI_Win_flush(peer, f->window);
        break;
    case FILE_WRITE:
        MPI_File_write_at(f->file, 0, out, count, MPI_DOUBLE, MPI_STATUS_IGNORE);
        break;
    case FILE_READ:
        MPI_File_read_at(f->file, 0, in, count, MPI_DOUBLE, MPI_STATUS_IGNORE);
        break;
    }
}

/* The operation is the one that was prepared, or its counterpart. */
void runFamily(Family *f, int operation, int iterations) {
    for (int i = 0; i < iterations; i++) step(f, operation);
}

/* What is left is freed with the library. */
void closeFamily(Family *f) {
    if (f->operation == PUT || f->operation == GET || f->operation == ACCUMULATE) {
        MPI_Win_unlock_all(f->window);
        MPI_Win_free(&f->window);
    }
    if (f->operation == FILE_WRITE || f->operation == FILE_READ) MPI_File_close(&f->file);
    free(f);
}
