/* One rank of two, of which the other is Mixed.java. The two make the same calls in the same order. */
#include <assert.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>

enum { LARGE = 1 << 21 };

static double data[LARGE];
static int me, peer;

static void fill(int count) {
    for (int i = 0; i < count; i++) data[i] = (me + 1.0) * i;
}

static void expect(double factor, int count) {
    for (int i = 0; i < count; i++) assert(data[i] == factor * i);
}

static void messages(int count) {
    MPI_Status status;
    int arrived;
    MPI_Recv(data, LARGE, MPI_DOUBLE, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_DOUBLE, &arrived);
    assert(status.MPI_SOURCE == peer && status.MPI_TAG == 1 && arrived == count);
    expect(peer + 1, count);
    fill(count);
    MPI_Send(data, count, MPI_DOUBLE, peer, 2, MPI_COMM_WORLD);
    MPI_Sendrecv_replace(data, count, MPI_DOUBLE, peer, 3, peer, 3, MPI_COMM_WORLD, &status);
    expect(peer + 1, count);
}

static void collectives(int count) {
    for (int root = 0; root < 2; root++) {
        fill(count);
        MPI_Bcast(data, count, MPI_DOUBLE, root, MPI_COMM_WORLD);
        expect(root + 1, count);
    }
    fill(count);
    MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    expect(3, count);
}

int main(void) {
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &me);
    peer = 1 - me;
    int counts[] = {0, 1, 1000, 20000, LARGE};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        messages(counts[i]);
        collectives(counts[i]);
    }

    struct { double value; int index; } best = {me + 0.5, 10 + me};
    MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    assert(best.value == 1.5 && best.index == 11);

    MPI_Comm reversed, ring;
    int64_t own = me, ranks[2];
    MPI_Comm_split(MPI_COMM_WORLD, 0, -me, &reversed);
    MPI_Cart_create(reversed, 1, (int[]) {2}, (int[]) {1}, 0, &ring);
    MPI_Allgather(&own, 1, MPI_INT64_T, ranks, 1, MPI_INT64_T, ring);
    assert(ranks[0] == 1 && ranks[1] == 0);
    MPI_Comm_free(&ring);
    MPI_Comm_free(&reversed);

    printf("C is rank %d\n", me);
    return MPI_Finalize();
}
