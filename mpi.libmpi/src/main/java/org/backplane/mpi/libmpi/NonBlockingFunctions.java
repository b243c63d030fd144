package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions that start a collective call (sections 5.12 and 7.7). */
@SuppressWarnings("checkstyle:MethodName")
public interface NonBlockingFunctions {
    int MPI_Ibarrier(@Handle long comm, long request);

    int MPI_Ibcast(long buffer, int count, @Handle long type, int root, @Handle long comm, long request);

    int MPI_Igather(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            long request);

    int MPI_Igatherv(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            long request);

    int MPI_Iscatter(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            long request);

    int MPI_Iscatterv(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            long request);

    int MPI_Iallgather(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Iallgatherv(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ialltoall(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ialltoallv(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ialltoallw(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm,
            long request);

    int MPI_Ireduce(
            long send,
            long receive,
            int count,
            @Handle long type,
            @Handle long op,
            int root,
            @Handle long comm,
            long request);

    int MPI_Iallreduce(
            long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm, long request);

    int MPI_Ireduce_scatter_block(
            long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm, long request);

    int MPI_Ireduce_scatter(
            long send, long receive, long counts, @Handle long type, @Handle long op, @Handle long comm, long request);

    int MPI_Iscan(
            long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm, long request);

    int MPI_Iexscan(
            long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm, long request);

    int MPI_Ineighbor_allgather(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ineighbor_allgatherv(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ineighbor_alltoall(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ineighbor_alltoallv(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            long request);

    int MPI_Ineighbor_alltoallw(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm,
            long request);
}
