package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for groups, communicators and topologies (chapters 6 and 7). */
@SuppressWarnings("checkstyle:MethodName")
public interface StructureFunctions {
    int MPI_Comm_rank(@Handle long comm, long rank);

    int MPI_Comm_size(@Handle long comm, long size);

    int MPI_Comm_test_inter(@Handle long comm, long flag);

    int MPI_Comm_remote_size(@Handle long comm, long size);

    int MPI_Comm_group(@Handle long comm, long group);

    int MPI_Comm_remote_group(@Handle long comm, long group);

    int MPI_Comm_set_name(@Handle long comm, long name);

    int MPI_Comm_dup(@Handle long comm, long made);

    int MPI_Comm_idup(@Handle long comm, long made, long request);

    int MPI_Comm_split(@Handle long comm, int color, int key, long made);

    int MPI_Comm_split_type(@Handle long comm, int kind, int key, @Handle long info, long made);

    int MPI_Comm_create(@Handle long comm, @Handle long group, long made);

    int MPI_Comm_create_group(@Handle long comm, @Handle long group, int tag, long made);

    int MPI_Comm_free(long comm);

    int MPI_Group_incl(@Handle long group, int count, long ranks, long made);

    int MPI_Group_translate_ranks(@Handle long group, int count, long ranks, @Handle long other, long translated);

    int MPI_Group_free(long group);

    int MPI_Intercomm_create(@Handle long comm, int leader, @Handle long bridge, int remoteLeader, int tag, long made);

    int MPI_Intercomm_merge(@Handle long comm, int high, long made);

    int MPI_Topo_test(@Handle long comm, long kind);

    int MPI_Cart_create(@Handle long comm, int dimensions, long lengths, long periodic, int reorder, long made);

    int MPI_Cart_sub(@Handle long comm, long kept, long made);

    int MPI_Graph_create(@Handle long comm, int nodes, long index, long edges, int reorder, long made);

    int MPI_Dist_graph_create(
            @Handle long comm,
            int count,
            long sources,
            long degrees,
            long destinations,
            long weights,
            @Handle long info,
            int reorder,
            long made);

    int MPI_Dist_graph_create_adjacent(
            @Handle long comm,
            int inDegree,
            long sources,
            long sourceWeights,
            int outDegree,
            long destinations,
            long destinationWeights,
            @Handle long info,
            int reorder,
            long made);

    int MPI_Dist_graph_neighbors_count(@Handle long comm, long inDegree, long outDegree, long weighted);

    int MPI_Dist_graph_neighbors(
            @Handle long comm,
            int inDegree,
            long sources,
            long sourceWeights,
            int outDegree,
            long destinations,
            long destinationWeights);
}
