package org.backplane.mpi.abi;

import org.backplane.mpi.libmpi.Abi;
import org.backplane.mpi.libmpi.Constant;
import org.backplane.mpi.libmpi.StatusLayout;

/** Version 1 of the ABI that MPI 5 defines, in which a predefined handle is a small number as wide as a pointer. */
final class StandardAbi {
    /** The rest of a status is each library's own affair, so the length has no place. */
    private static final StatusLayout STATUS = new StatusLayout(32, 0, 4, 8, null);

    static final Abi TABLE = Abi.table(Long.BYTES, STATUS)
            .value(Constant.MPI_ANY_SOURCE, -1)
            .value(Constant.MPI_PROC_NULL, -3)
            .value(Constant.MPI_ROOT, -4)
            .value(Constant.MPI_ANY_TAG, -2)
            .value(Constant.MPI_UNDEFINED, -32766)
            .value(Constant.MPI_TAG_UB, 501)
            .value(Constant.MPI_THREAD_MULTIPLE, 4096)
            .value(Constant.MPI_COMM_TYPE_SHARED, 221)
            .value(Constant.MPI_IN_PLACE, 1)
            .value(Constant.MPI_UNWEIGHTED, 10)
            .value(Constant.MPI_COMM_WORLD, 0x101)
            .value(Constant.MPI_COMM_SELF, 0x102)
            .value(Constant.MPI_COMM_NULL, 0x100)
            .value(Constant.MPI_REQUEST_NULL, 0x180)
            .value(Constant.MPI_INFO_NULL, 0x130)
            .value(Constant.MPI_GROUP_EMPTY, 0x109)
            .value(Constant.MPI_ERRORS_RETURN, 0x143)
            .value(Constant.MPI_C_BOOL, 0x238)
            .value(Constant.MPI_INT8_T, 0x240)
            .value(Constant.MPI_UINT16_T, 0x249)
            .value(Constant.MPI_SHORT, 0x208)
            .value(Constant.MPI_INT, 0x209)
            .value(Constant.MPI_INT64_T, 0x258)
            .value(Constant.MPI_FLOAT, 0x210)
            .value(Constant.MPI_DOUBLE, 0x214)
            .value(Constant.MPI_SHORT_INT, 0x22c)
            .value(Constant.MPI_2INT, 0x22b)
            .value(Constant.MPI_LONG_INT, 0x22a)
            .value(Constant.MPI_FLOAT_INT, 0x228)
            .value(Constant.MPI_DOUBLE_INT, 0x229)
            .value(Constant.MPI_SUM, 0x021)
            .value(Constant.MPI_PROD, 0x024)
            .value(Constant.MPI_MIN, 0x022)
            .value(Constant.MPI_MAX, 0x023)
            .value(Constant.MPI_LAND, 0x030)
            .value(Constant.MPI_LOR, 0x031)
            .value(Constant.MPI_LXOR, 0x032)
            .value(Constant.MPI_BAND, 0x028)
            .value(Constant.MPI_BOR, 0x029)
            .value(Constant.MPI_BXOR, 0x02a)
            .value(Constant.MPI_MINLOC, 0x038)
            .value(Constant.MPI_MAXLOC, 0x039)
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
            .value(Constant.MPI_ERR_UNSUPPORTED_OPERATION, 55)
            .build();

    private StandardAbi() {}
}
