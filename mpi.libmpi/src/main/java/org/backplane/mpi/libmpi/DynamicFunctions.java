package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for dynamic processes (chapter 10). */
@SuppressWarnings("checkstyle:MethodName")
public interface DynamicFunctions {
    int MPI_Comm_spawn_multiple(
            int count,
            long commands,
            long arguments,
            long ranks,
            long infos,
            int root,
            @Handle long comm,
            long made,
            long codes);

    int MPI_Comm_get_parent(long parent);

    int MPI_Comm_disconnect(long comm);

    int MPI_Open_port(@Handle long info, long port);

    int MPI_Close_port(long port);

    int MPI_Comm_accept(long port, @Handle long info, int root, @Handle long comm, long made);

    int MPI_Comm_connect(long port, @Handle long info, int root, @Handle long comm, long made);

    int MPI_Publish_name(long service, @Handle long info, long port);

    int MPI_Unpublish_name(long service, @Handle long info, long port);

    int MPI_Lookup_name(long service, @Handle long info, long port);
}
