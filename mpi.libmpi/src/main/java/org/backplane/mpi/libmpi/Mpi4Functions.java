package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions that libraries before MPI 4 lack: those that prepare a collective call, and two with wide counts. */
@SuppressWarnings("checkstyle:MethodName")
public interface Mpi4Functions {
    int MPI_Barrier_init(@Handle long comm, @Handle long info, long request);

    int MPI_Bcast_init(
            long buffer, int count, @Handle long type, int root, @Handle long comm, @Handle long info, long request);

    int MPI_Gather_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Gatherv_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Scatter_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Scatterv_init(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            int root,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Allgather_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Allgatherv_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Alltoall_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Alltoallv_init(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Alltoallw_init(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Reduce_init(
            long send,
            long receive,
            int count,
            @Handle long type,
            @Handle long op,
            int root,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Allreduce_init(
            long send,
            long receive,
            int count,
            @Handle long type,
            @Handle long op,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Reduce_scatter_block_init(
            long send,
            long receive,
            int count,
            @Handle long type,
            @Handle long op,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Reduce_scatter_init(
            long send,
            long receive,
            long counts,
            @Handle long type,
            @Handle long op,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Scan_init(
            long send,
            long receive,
            int count,
            @Handle long type,
            @Handle long op,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Exscan_init(
            long send,
            long receive,
            int count,
            @Handle long type,
            @Handle long op,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Neighbor_allgather_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Neighbor_allgatherv_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Neighbor_alltoall_init(
            long send,
            int sendCount,
            @Handle long sendType,
            long receive,
            int receiveCount,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Neighbor_alltoallv_init(
            long send,
            long sendCounts,
            long sendOffsets,
            @Handle long sendType,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            @Handle long receiveType,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Neighbor_alltoallw_init(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm,
            @Handle long info,
            long request);

    int MPI_Neighbor_alltoallw_c(
            long send,
            long sendCounts,
            long sendOffsets,
            long sendTypes,
            long receive,
            long receiveCounts,
            long receiveOffsets,
            long receiveTypes,
            @Handle long comm);

    int MPI_Ineighbor_alltoallw_c(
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
