package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.spi.Combining;

/** Combines by a user's function. */
final class UserFold extends BufferFold {
    UserFold(ElementType<?> type, int capacity) {
        super(type, capacity);
    }

    @Override
    void combine(Reduction op, int length) {
        int bytes = length * type.bytes();
        Combining.run((UserReduction<?>) op, result.limit(bytes), operand.limit(bytes));
        result.put(0, operand, 0, bytes);
    }
}
