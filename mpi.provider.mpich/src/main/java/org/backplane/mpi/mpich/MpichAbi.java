package org.backplane.mpi.mpich;

import java.nio.ByteBuffer;
import org.backplane.mpi.libmpi.Abi;
import org.backplane.mpi.libmpi.Constant;
import org.backplane.mpi.libmpi.StatusLayout;

/** The ABI of {@code libmpi.so.12}, in which a handle is an {@code int}. */
final class MpichAbi {
    private static final StatusLayout STATUS = new StatusLayout(20, 8, 12, 16, MpichAbi::length);

    static final Abi TABLE = Abi.table(Integer.BYTES, STATUS)
            .value(Constant.MPI_ANY_SOURCE, -2)
            .value(Constant.MPI_PROC_NULL, -1)
            .value(Constant.MPI_ROOT, -3)
            .value(Constant.MPI_ANY_TAG, -1)
            .value(Constant.MPI_UNDEFINED, -32766)
            .value(Constant.MPI_TAG_UB, 0x64400001)
            .value(Constant.MPI_MAX_INFO_KEY, 255)
            .value(Constant.MPI_MAX_INFO_VAL, 1024)
            .value(Constant.MPI_APPNUM, 0x6440000d)
            .value(Constant.MPI_UNIVERSE_SIZE, 0x64400009)
            .value(Constant.MPI_WTIME_IS_GLOBAL, 0x64400007)
            .value(Constant.MPI_THREAD_MULTIPLE, 3)
            .value(Constant.MPI_LOCK_SHARED, 235)
            .value(Constant.MPI_LOCK_EXCLUSIVE, 234)
            .value(Constant.MPI_MODE_NOCHECK, 1024)
            .value(Constant.MPI_MODE_NOSTORE, 2048)
            .value(Constant.MPI_MODE_NOPUT, 4096)
            .value(Constant.MPI_MODE_NOPRECEDE, 8192)
            .value(Constant.MPI_MODE_NOSUCCEED, 16384)
            .value(Constant.MPI_COMM_TYPE_SHARED, 1)
            .value(Constant.MPI_MODE_RDONLY, 2)
            .value(Constant.MPI_MODE_WRONLY, 4)
            .value(Constant.MPI_MODE_RDWR, 8)
            .value(Constant.MPI_MODE_CREATE, 1)
            .value(Constant.MPI_MODE_EXCL, 64)
            .value(Constant.MPI_MODE_UNIQUE_OPEN, 32)
            .value(Constant.MPI_IN_PLACE, -1)
            .pointer(Constant.MPI_UNWEIGHTED, "MPI_UNWEIGHTED")
            .value(Constant.MPI_COMM_WORLD, 0x44000000)
            .value(Constant.MPI_COMM_SELF, 0x44000001)
            .value(Constant.MPI_COMM_NULL, 0x04000000)
            .value(Constant.MPI_REQUEST_NULL, 0x2c000000)
            .value(Constant.MPI_INFO_NULL, 0x1c000000)
            .value(Constant.MPI_GROUP_EMPTY, 0x48000000)
            .value(Constant.MPI_ERRORS_RETURN, 0x54000001)
            .value(Constant.MPI_C_BOOL, 0x4c00013f)
            .value(Constant.MPI_INT8_T, 0x4c000137)
            .value(Constant.MPI_UINT16_T, 0x4c00023c)
            .value(Constant.MPI_SHORT, 0x4c000203)
            .value(Constant.MPI_INT, 0x4c000405)
            .value(Constant.MPI_INT64_T, 0x4c00083a)
            .value(Constant.MPI_FLOAT, 0x4c00040a)
            .value(Constant.MPI_DOUBLE, 0x4c00080b)
            .value(Constant.MPI_SHORT_INT, 0x8c000003)
            .value(Constant.MPI_2INT, 0x4c000816)
            .value(Constant.MPI_LONG_INT, 0x8c000002)
            .value(Constant.MPI_FLOAT_INT, 0x8c000000)
            .value(Constant.MPI_DOUBLE_INT, 0x8c000001)
            .value(Constant.MPI_SUM, 0x58000003)
            .value(Constant.MPI_PROD, 0x58000004)
            .value(Constant.MPI_MIN, 0x58000002)
            .value(Constant.MPI_MAX, 0x58000001)
            .value(Constant.MPI_LAND, 0x58000005)
            .value(Constant.MPI_LOR, 0x58000007)
            .value(Constant.MPI_LXOR, 0x58000009)
            .value(Constant.MPI_BAND, 0x58000006)
            .value(Constant.MPI_BOR, 0x58000008)
            .value(Constant.MPI_BXOR, 0x5800000a)
            .value(Constant.MPI_REPLACE, 0x5800000d)
            .value(Constant.MPI_NO_OP, 0x5800000e)
            .value(Constant.MPI_MINLOC, 0x5800000b)
            .value(Constant.MPI_MAXLOC, 0x5800000c)
            .value(Constant.MPI_ERR_BUFFER, 1)
            .value(Constant.MPI_ERR_COUNT, 2)
            .value(Constant.MPI_ERR_TYPE, 3)
            .value(Constant.MPI_ERR_TAG, 4)
            .value(Constant.MPI_ERR_COMM, 5)
            .value(Constant.MPI_ERR_RANK, 6)
            .value(Constant.MPI_ERR_REQUEST, 19)
            .value(Constant.MPI_ERR_ROOT, 7)
            .value(Constant.MPI_ERR_GROUP, 8)
            .value(Constant.MPI_ERR_OP, 9)
            .value(Constant.MPI_ERR_TOPOLOGY, 10)
            .value(Constant.MPI_ERR_DIMS, 11)
            .value(Constant.MPI_ERR_WIN, 45)
            .value(Constant.MPI_ERR_RMA_SYNC, 50)
            .value(Constant.MPI_ERR_RMA_RANGE, 55)
            .value(Constant.MPI_ERR_RMA_ATTACH, 56)
            .value(Constant.MPI_ERR_ARG, 12)
            .value(Constant.MPI_ERR_TRUNCATE, 14)
            .value(Constant.MPI_ERR_NAME, 33)
            .value(Constant.MPI_ERR_NO_MEM, 34)
            .value(Constant.MPI_ERR_UNSUPPORTED_OPERATION, 44)
            .build();

    private MpichAbi() {}

    /** A status starts with {@code count_lo} and {@code count_hi_and_cancelled}, whose lowest bit is the flag. */
    private static long length(ByteBuffer statuses, int at) {
        long high = Integer.toUnsignedLong(statuses.getInt(at + Integer.BYTES)) >> 1;
        return (high << Integer.SIZE) | Integer.toUnsignedLong(statuses.getInt(at));
    }
}
