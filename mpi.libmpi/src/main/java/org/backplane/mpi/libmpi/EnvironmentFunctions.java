package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions that start, describe and end MPI (chapter 8). */
@SuppressWarnings("checkstyle:MethodName")
public interface EnvironmentFunctions {
    int MPI_Get_library_version(long text, long length);

    /** Only libraries of MPI 5 have it. */
    int MPI_Abi_get_version(long major, long minor);

    int MPI_Get_version(long major, long minor);

    int MPI_Get_processor_name(long name, long length);

    double MPI_Wtime();

    double MPI_Wtick();

    int MPI_Initialized(long flag);

    int MPI_Finalized(long flag);

    int MPI_Init_thread(long argc, long argv, int required, long provided);

    int MPI_Query_thread(long provided);

    int MPI_Abort(@Handle long comm, int status);

    int MPI_Comm_set_errhandler(@Handle long comm, @Handle long handler);

    int MPI_Comm_get_attr(@Handle long comm, int key, long value, long flag);

    int MPI_Error_class(int code, long errorClass);

    int MPI_Error_string(int code, long text, long length);
}
