package org.backplane.mpi.libmpi;

import java.util.Map;
import org.backplane.memory.ElementType;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Op;
import org.backplane.mpi.spi.WireType;

/** Which C constant stands for each of ours. */
final class Translation {
    static final Map<Constant, ErrorClass> ERROR_CLASSES = Map.ofEntries(
            Map.entry(Constant.MPI_ERR_BUFFER, ErrorClass.BUFFER),
            Map.entry(Constant.MPI_ERR_COUNT, ErrorClass.COUNT),
            Map.entry(Constant.MPI_ERR_TYPE, ErrorClass.TYPE),
            Map.entry(Constant.MPI_ERR_TAG, ErrorClass.TAG),
            Map.entry(Constant.MPI_ERR_COMM, ErrorClass.COMMUNICATOR),
            Map.entry(Constant.MPI_ERR_RANK, ErrorClass.RANK),
            Map.entry(Constant.MPI_ERR_REQUEST, ErrorClass.REQUEST),
            Map.entry(Constant.MPI_ERR_ROOT, ErrorClass.ROOT),
            Map.entry(Constant.MPI_ERR_GROUP, ErrorClass.GROUP),
            Map.entry(Constant.MPI_ERR_OP, ErrorClass.OP),
            Map.entry(Constant.MPI_ERR_TOPOLOGY, ErrorClass.TOPOLOGY),
            Map.entry(Constant.MPI_ERR_DIMS, ErrorClass.TOPOLOGY),
            Map.entry(Constant.MPI_ERR_WIN, ErrorClass.WINDOW),
            Map.entry(Constant.MPI_ERR_RMA_SYNC, ErrorClass.EPOCH),
            Map.entry(Constant.MPI_ERR_RMA_RANGE, ErrorClass.RANGE),
            Map.entry(Constant.MPI_ERR_RMA_ATTACH, ErrorClass.RESOURCE),
            Map.entry(Constant.MPI_ERR_ARG, ErrorClass.ARGUMENT),
            Map.entry(Constant.MPI_ERR_TRUNCATE, ErrorClass.TRUNCATED),
            Map.entry(Constant.MPI_ERR_NO_MEM, ErrorClass.RESOURCE),
            Map.entry(Constant.MPI_ERR_UNSUPPORTED_OPERATION, ErrorClass.UNSUPPORTED));

    private Translation() {}

    static Constant of(WireType type) {
        return switch (type) {
            case BOOLEAN -> Constant.MPI_C_BOOL;
            case BYTE, OPAQUE -> Constant.MPI_INT8_T;
            case CHAR -> Constant.MPI_UINT16_T;
            case SHORT -> Constant.MPI_SHORT;
            case INT -> Constant.MPI_INT;
            case LONG -> Constant.MPI_INT64_T;
            case FLOAT -> Constant.MPI_FLOAT;
            case DOUBLE -> Constant.MPI_DOUBLE;
            case INDEXED_SHORT -> Constant.MPI_SHORT_INT;
            case INDEXED_INT -> Constant.MPI_2INT;
            case INDEXED_LONG -> Constant.MPI_LONG_INT;
            case INDEXED_FLOAT -> Constant.MPI_FLOAT_INT;
            case INDEXED_DOUBLE -> Constant.MPI_DOUBLE_INT;
            case COMPLEX_FLOAT -> Constant.MPI_C_FLOAT_COMPLEX;
            case COMPLEX_DOUBLE -> Constant.MPI_C_DOUBLE_COMPLEX;
        };
    }

    static Constant unsigned(ElementType<?> integer) {
        return switch (integer.bytes()) {
            case Byte.BYTES -> Constant.MPI_UINT8_T;
            case Short.BYTES -> Constant.MPI_UINT16_T;
            case Integer.BYTES -> Constant.MPI_UINT32_T;
            default -> Constant.MPI_UINT64_T;
        };
    }

    static Constant of(Op op) {
        return switch (op) {
            case SUM -> Constant.MPI_SUM;
            case PRODUCT -> Constant.MPI_PROD;
            case MIN, UNSIGNED_MIN -> Constant.MPI_MIN;
            case MAX, UNSIGNED_MAX -> Constant.MPI_MAX;
            case AND -> Constant.MPI_LAND;
            case OR -> Constant.MPI_LOR;
            case XOR -> Constant.MPI_LXOR;
            case BITWISE_AND -> Constant.MPI_BAND;
            case BITWISE_OR -> Constant.MPI_BOR;
            case BITWISE_XOR -> Constant.MPI_BXOR;
            case MIN_LOCATION -> Constant.MPI_MINLOC;
            case MAX_LOCATION -> Constant.MPI_MAXLOC;
        };
    }
}
