package org.backplane.mpi.openmpi;

import org.backplane.mpi.libmpi.Abi;
import org.backplane.mpi.libmpi.Constant;
import org.backplane.mpi.libmpi.StatusLayout;

/** The ABI of {@code libmpi.so.40}, in which a handle is the address of a struct. */
final class OpenMpiAbi {
    /** Where a status has its field {@code _ucount}. */
    private static final int LENGTH = 16;

    private static final StatusLayout STATUS =
            new StatusLayout(24, 0, 4, 8, (statuses, at) -> statuses.getLong(at + LENGTH));

    static final Abi TABLE = Abi.table(Long.BYTES, STATUS)
            .value(Constant.MPI_ANY_SOURCE, -1)
            .value(Constant.MPI_PROC_NULL, -2)
            .value(Constant.MPI_ROOT, -4)
            .value(Constant.MPI_ANY_TAG, -1)
            .value(Constant.MPI_UNDEFINED, -32766)
            .value(Constant.MPI_TAG_UB, 0)
            .value(Constant.MPI_THREAD_MULTIPLE, 3)
            .value(Constant.MPI_COMM_TYPE_SHARED, 0)
            .value(Constant.MPI_IN_PLACE, 1)
            .value(Constant.MPI_UNWEIGHTED, 2)
            .symbol(Constant.MPI_COMM_WORLD, "ompi_mpi_comm_world")
            .symbol(Constant.MPI_COMM_SELF, "ompi_mpi_comm_self")
            .symbol(Constant.MPI_COMM_NULL, "ompi_mpi_comm_null")
            .symbol(Constant.MPI_REQUEST_NULL, "ompi_request_null")
            .symbol(Constant.MPI_INFO_NULL, "ompi_mpi_info_null")
            .symbol(Constant.MPI_GROUP_EMPTY, "ompi_mpi_group_empty")
            .symbol(Constant.MPI_ERRORS_RETURN, "ompi_mpi_errors_return")
            .symbol(Constant.MPI_C_BOOL, "ompi_mpi_c_bool")
            .symbol(Constant.MPI_INT8_T, "ompi_mpi_int8_t")
            .symbol(Constant.MPI_UINT16_T, "ompi_mpi_uint16_t")
            .symbol(Constant.MPI_SHORT, "ompi_mpi_short")
            .symbol(Constant.MPI_INT, "ompi_mpi_int")
            .symbol(Constant.MPI_INT64_T, "ompi_mpi_int64_t")
            .symbol(Constant.MPI_FLOAT, "ompi_mpi_float")
            .symbol(Constant.MPI_DOUBLE, "ompi_mpi_double")
            .symbol(Constant.MPI_SHORT_INT, "ompi_mpi_short_int")
            .symbol(Constant.MPI_2INT, "ompi_mpi_2int")
            .symbol(Constant.MPI_LONG_INT, "ompi_mpi_long_int")
            .symbol(Constant.MPI_FLOAT_INT, "ompi_mpi_float_int")
            .symbol(Constant.MPI_DOUBLE_INT, "ompi_mpi_double_int")
            .symbol(Constant.MPI_SUM, "ompi_mpi_op_sum")
            .symbol(Constant.MPI_PROD, "ompi_mpi_op_prod")
            .symbol(Constant.MPI_MIN, "ompi_mpi_op_min")
            .symbol(Constant.MPI_MAX, "ompi_mpi_op_max")
            .symbol(Constant.MPI_LAND, "ompi_mpi_op_land")
            .symbol(Constant.MPI_LOR, "ompi_mpi_op_lor")
            .symbol(Constant.MPI_LXOR, "ompi_mpi_op_lxor")
            .symbol(Constant.MPI_BAND, "ompi_mpi_op_band")
            .symbol(Constant.MPI_BOR, "ompi_mpi_op_bor")
            .symbol(Constant.MPI_BXOR, "ompi_mpi_op_bxor")
            .symbol(Constant.MPI_MINLOC, "ompi_mpi_op_minloc")
            .symbol(Constant.MPI_MAXLOC, "ompi_mpi_op_maxloc")
            .value(Constant.MPI_ERR_BUFFER, 1)
            .value(Constant.MPI_ERR_COUNT, 2)
            .value(Constant.MPI_ERR_TYPE, 3)
            .value(Constant.MPI_ERR_TAG, 4)
            .value(Constant.MPI_ERR_COMM, 5)
            .value(Constant.MPI_ERR_RANK, 6)
            .value(Constant.MPI_ERR_REQUEST, 7)
            .value(Constant.MPI_ERR_ROOT, 8)
            .value(Constant.MPI_ERR_GROUP, 9)
            .value(Constant.MPI_ERR_OP, 10)
            .value(Constant.MPI_ERR_TOPOLOGY, 11)
            .value(Constant.MPI_ERR_DIMS, 12)
            .value(Constant.MPI_ERR_ARG, 13)
            .value(Constant.MPI_ERR_TRUNCATE, 15)
            .value(Constant.MPI_ERR_NO_MEM, 39)
            .value(Constant.MPI_ERR_UNSUPPORTED_OPERATION, 52)
            .build();

    private OpenMpiAbi() {}
}
