package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for info objects (chapter 9), and for those of communicators. */
@SuppressWarnings("checkstyle:MethodName")
public interface InfoFunctions {
    int MPI_Info_create(long made);

    int MPI_Info_set(@Handle long info, long key, long value);

    int MPI_Info_get_nkeys(@Handle long info, long count);

    int MPI_Info_get_nthkey(@Handle long info, int index, long key);

    int MPI_Info_get(@Handle long info, long key, int room, long value, long flag);

    int MPI_Info_free(long info);

    int MPI_Comm_set_info(@Handle long comm, @Handle long info);

    int MPI_Comm_get_info(@Handle long comm, long info);

    int MPI_Comm_dup_with_info(@Handle long comm, @Handle long info, long made);
}
