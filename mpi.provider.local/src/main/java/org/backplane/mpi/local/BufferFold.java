package org.backplane.mpi.local;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** A fold whose elements lie in byte buffers, as C lays them out. */
abstract class BufferFold extends Fold {
    final ElementType<?> type;
    final ByteBuffer result;
    final ByteBuffer operand;

    BufferFold(ElementType<?> type, int capacity) {
        this(type, buffer(type, capacity), buffer(type, capacity));
    }

    private BufferFold(ElementType<?> type, ByteBuffer result, ByteBuffer operand) {
        super(type, Span.of(result).as(type), Span.of(operand).as(type));
        this.type = type;
        this.result = result;
        this.operand = operand;
    }

    private static ByteBuffer buffer(ElementType<?> type, int capacity) {
        return ByteBuffer.allocate(capacity * type.bytes()).order(ByteOrder.nativeOrder());
    }
}
