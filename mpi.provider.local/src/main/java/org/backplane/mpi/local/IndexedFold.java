package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.WireType;

/** Keeps the least or the greatest of {@link Indexed} values, with the lowest index that it has. */
final class IndexedFold extends BufferFold {
    private final WireType wireType;

    IndexedFold(ElementType<?> type, int capacity) {
        super(type, capacity);
        this.wireType = WireType.of(type);
    }

    @Override
    void combine(Reduction op, int length) {
        for (int at = 0; at < length * type.bytes(); at += type.bytes()) {
            int order = op == Op.MAX_LOCATION ? compare(at) : -compare(at);
            int index = at + type.alignment();
            if (order > 0 || (order == 0 && operand.getInt(index) < result.getInt(index))) {
                result.put(at, operand, at, type.bytes());
            }
        }
    }

    /** Compares the operand's value with the result's. */
    private int compare(int at) {
        return switch (wireType) {
            case INDEXED_SHORT -> Short.compare(operand.getShort(at), result.getShort(at));
            case INDEXED_INT -> Integer.compare(operand.getInt(at), result.getInt(at));
            case INDEXED_LONG -> Long.compare(operand.getLong(at), result.getLong(at));
            case INDEXED_FLOAT -> compare(operand.getFloat(at), result.getFloat(at));
            default -> compare(operand.getDouble(at), result.getDouble(at));
        };
    }

    /** As in C, the two zeros are equal. */
    private static int compare(double one, double other) {
        return one == other ? 0 : Double.compare(one, other);
    }
}
