package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions for files (chapter 13). An {@code MPI_File} is a pointer in every ABI. */
@SuppressWarnings("checkstyle:MethodName")
public interface FileFunctions {
    int MPI_File_open(@Handle long comm, long name, int modes, @Handle long info, long made);

    int MPI_File_close(long file);

    int MPI_File_get_size(long file, long size);

    int MPI_File_set_size(long file, long size);

    int MPI_File_sync(long file);

    int MPI_File_set_atomicity(long file, int flag);

    int MPI_File_get_info(long file, long made);

    int MPI_File_set_info(long file, @Handle long info);

    int MPI_File_set_view(
            long file, long displacement, @Handle long unit, @Handle long type, long representation, @Handle long info);

    int MPI_File_read_at(long file, long offset, long buffer, int count, @Handle long type, long status);

    int MPI_File_read_at_all(long file, long offset, long buffer, int count, @Handle long type, long status);

    int MPI_File_write_at(long file, long offset, long buffer, int count, @Handle long type, long status);

    int MPI_File_write_at_all(long file, long offset, long buffer, int count, @Handle long type, long status);
}
