package org.backplane.mpi.local;

import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Reduction;
import org.jspecify.annotations.Nullable;

/**
 * A running result of a reduction and the next operand, for a run of elements that fits the processor's cache. Each
 * operation is written once for all integers, and once for each other family of types.
 */
abstract class Fold {
    /** The most elements at a time. */
    final int capacity;

    private final int width;
    private final Memory result;
    private final Memory operand;

    /** Where elements are widened from and narrowed to, or null if they are combined as they are. */
    private final @Nullable Memory narrow;

    Fold(ElementType<?> type, Span<?> result, Span<?> operand) {
        this.capacity = (int) result.count();
        this.width = type.bytes();
        this.result = result.memory();
        this.operand = operand.memory();
        this.narrow =
                result.type() == type ? null : Span.allocate(type, capacity).memory();
    }

    /** Reads elements as the first result, or else as the next operand. */
    final void load(boolean first, Memory from, long offset, int length) {
        Memory to = first ? result : operand;
        Memory.copyRetained(from, offset, narrow == null ? to : narrow, 0, (long) length * width);
        if (narrow != null) {
            Conversion.widen(narrow, to, length);
        }
    }

    /** Combines the result with the operand, by a reduction that is defined for the type. */
    abstract void combine(Reduction op, int length);

    final void store(Memory to, long offset, int length) {
        if (narrow != null) {
            Conversion.narrow(result, narrow, length);
        }
        Memory.copyRetained(narrow == null ? result : narrow, 0, to, offset, (long) length * width);
    }
}
