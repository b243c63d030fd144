/* Timer.java in C: the loops of loops.c as a job of their own, for comparison with contenders that cannot share one. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "loops.c"

enum { PING_PONG, EXCHANGE, ALL_REDUCE };

static void run(int operation, const double *out, double *in, int count, int peer, int iterations) {
    if (operation == PING_PONG) pingPong(out, in, count, peer, iterations);
    if (operation == EXCHANGE) exchange(out, in, count, peer, iterations);
    if (operation == ALL_REDUCE) allReduce(out, in, count, iterations);
}

/* Rank 1 must not spin while another contender is measured. */
static void nextOrder(int rank, int order[3]) {
    if (rank == 0) {
        if (scanf("%d %d %d", &order[0], &order[1], &order[2]) != 3) order[1] = 0;
        MPI_Send(order, 3, MPI_INT, 1, TAG, MPI_COMM_WORLD);
        return;
    }
    for (int arrived = 0; !arrived;) {
        usleep(10000);
        MPI_Iprobe(0, TAG, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE);
    }
    MPI_Recv(order, 3, MPI_INT, 0, TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int main(void) {
    int level, rank, order[3], count = 0;
    double *out = NULL, *in = NULL;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int batch = 1; nextOrder(rank, order), order[1] > 0; batch++) {
        if (order[1] != count) {
            count = order[1];
            out = realloc(out, count * sizeof *out);
            in = realloc(in, count * sizeof *in);
            if (!out || !in) MPI_Abort(MPI_COMM_WORLD, 1);
            for (int i = 0; i < count; i++) out[i] = in[i] = 1;
        }
        out[count - 1] = batch + rank;
        run(order[0], out, in, count, 1 - rank, 1 + order[2] / 4);
        double start = MPI_Wtime();
        run(order[0], out, in, count, 1 - rank, order[2]);
        double elapsed = MPI_Wtime() - start;
        if (in[count - 1] != (order[0] == ALL_REDUCE ? 2 * batch + 1 : batch + 1 - rank)) MPI_Abort(MPI_COMM_WORLD, 1);
        if (rank == 0) {
            printf("%.0f\n", elapsed * 1e9);
            fflush(stdout);
        }
    }
    return MPI_Finalize();
}
