package org.backplane.mpi.libmpi;

/** The constants of {@code mpi.h} that are used, by their C names. An {@link Abi} gives each its value. */
public enum Constant {
    // Ranks, tags and other integers.
    MPI_ANY_SOURCE,
    MPI_PROC_NULL,
    MPI_ROOT,
    MPI_ANY_TAG,
    MPI_UNDEFINED,
    MPI_TAG_UB,
    MPI_THREAD_MULTIPLE,
    MPI_COMM_TYPE_SHARED,

    // Special addresses.
    MPI_IN_PLACE,
    MPI_UNWEIGHTED,

    // Handles.
    MPI_COMM_WORLD,
    MPI_COMM_SELF,
    MPI_COMM_NULL,
    MPI_REQUEST_NULL,
    MPI_INFO_NULL,
    MPI_GROUP_EMPTY,
    MPI_ERRORS_RETURN,

    // Datatypes.
    MPI_C_BOOL,
    MPI_INT8_T,
    MPI_UINT16_T,
    MPI_SHORT,
    MPI_INT,
    MPI_INT64_T,
    MPI_FLOAT,
    MPI_DOUBLE,
    MPI_SHORT_INT,
    MPI_2INT,
    MPI_LONG_INT,
    MPI_FLOAT_INT,
    MPI_DOUBLE_INT,

    // Reductions.
    MPI_SUM,
    MPI_PROD,
    MPI_MIN,
    MPI_MAX,
    MPI_LAND,
    MPI_LOR,
    MPI_LXOR,
    MPI_BAND,
    MPI_BOR,
    MPI_BXOR,
    MPI_MINLOC,
    MPI_MAXLOC,

    // Error classes.
    MPI_ERR_BUFFER,
    MPI_ERR_COUNT,
    MPI_ERR_TYPE,
    MPI_ERR_TAG,
    MPI_ERR_COMM,
    MPI_ERR_RANK,
    MPI_ERR_REQUEST,
    MPI_ERR_ROOT,
    MPI_ERR_GROUP,
    MPI_ERR_OP,
    MPI_ERR_TOPOLOGY,
    MPI_ERR_DIMS,
    MPI_ERR_ARG,
    MPI_ERR_TRUNCATE,
    MPI_ERR_NO_MEM,
    MPI_ERR_UNSUPPORTED_OPERATION
}
