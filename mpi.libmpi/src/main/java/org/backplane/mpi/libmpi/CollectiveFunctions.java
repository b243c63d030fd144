package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for collective calls (chapter 5 and section 7.6). */
@SuppressWarnings("checkstyle:MethodName")
public interface CollectiveFunctions {
    int MPI_Barrier(@Handle long comm);

    int MPI_Bcast(long buffer, int count, @Handle long type, int root, @Handle long comm);

    int MPI_Gather(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm);

    int MPI_Gatherv(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            int root,
            @Handle long comm);

    int MPI_Scatter(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm);

    int MPI_Scatterv(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm);

    int MPI_Allgather(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Allgatherv(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Alltoall(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Alltoallv(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Alltoallw(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm);

    int MPI_Reduce(long send, long receive, int count, @Handle long type, @Handle long op, int root, @Handle long comm);

    int MPI_Allreduce(long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm);

    int MPI_Reduce_scatter_block(
            long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm);

    int MPI_Reduce_scatter(long send, long receive, long counts, @Handle long type, @Handle long op, @Handle long comm);

    int MPI_Scan(long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm);

    int MPI_Exscan(long send, long receive, int count, @Handle long type, @Handle long op, @Handle long comm);

    int MPI_Neighbor_allgather(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Neighbor_allgatherv(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Neighbor_alltoall(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Neighbor_alltoallv(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm);

    int MPI_Neighbor_alltoallw(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm);
}
