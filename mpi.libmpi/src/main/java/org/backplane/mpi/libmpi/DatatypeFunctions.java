package org.backplane.mpi.libmpi;

import org.backplane.ffi.Handle;

/** The C functions that derive a datatype with distances in bytes (chapter 4). */
@SuppressWarnings("checkstyle:MethodName")
public interface DatatypeFunctions {
    int MPI_Type_contiguous(int count, @Handle long part, long made);

    int MPI_Type_create_hvector(int count, int length, long stride, @Handle long part, long made);

    int MPI_Type_create_hindexed(int count, long lengths, long offsets, @Handle long part, long made);

    int MPI_Type_create_struct(int count, long lengths, long offsets, long parts, long made);

    int MPI_Type_get_extent(@Handle long type, long lowerBound, long extent);
}
