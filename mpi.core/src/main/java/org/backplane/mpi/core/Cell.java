package org.backplane.mpi.core;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** Room for one value of any primitive type, off the heap so that C needs no copy. Values travel as their bits. */
final class Cell {
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.nativeOrder());
    private final @Nullable Span<?>[] spans = new Span<?>[WireType.values().length];

    /** Stores a value, and returns the span of it. */
    Span<?> put(ElementType<?> type, long bits) {
        switch (type.bytes()) {
            case Byte.BYTES -> bytes.put(0, (byte) bits);
            case Integer.BYTES -> bytes.putInt(0, (int) bits);
            default -> bytes.putLong(0, bits);
        }
        int slot = WireType.of(type).ordinal();
        Span<?> span = spans[slot];
        if (span == null) {
            span = Span.of(bytes).slice(0, type.bytes()).as(type);
            spans[slot] = span;
        }
        return span;
    }

    long get(ElementType<?> type) {
        return switch (type.bytes()) {
            case Byte.BYTES -> bytes.get(0);
            case Integer.BYTES -> bytes.getInt(0);
            default -> bytes.getLong(0);
        };
    }
}
