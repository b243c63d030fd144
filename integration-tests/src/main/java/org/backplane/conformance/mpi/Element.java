package org.backplane.conformance.mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;

/**
 * The element types, with a {@code long} standing for each value, so that one model serves them all. Floating-point
 * values are whole numbers that sum exactly. An indexed value is in the high half, and its index in the low half.
 */
enum Element {
    BOOLEAN(1),
    BYTE(8),
    CHAR(16),
    SHORT(16),
    INT(32),
    LONG(62),
    FLOAT(24),
    DOUBLE(53),
    INDEXED_SHORT(48),
    INDEXED_INT(56),
    INDEXED_LONG(62),
    INDEXED_FLOAT(56),
    INDEXED_DOUBLE(62);

    private final int bits;

    Element(int bits) {
        this.bits = bits;
    }

    /** The type, with the class of its values forgotten so that test bodies need not be generic. */
    @SuppressWarnings("unchecked")
    ElementType<Object> type() {
        ElementType<?> type = switch (this) {
            case BOOLEAN -> ElementType.BOOLEAN;
            case BYTE -> ElementType.BYTE;
            case CHAR -> ElementType.CHAR;
            case SHORT -> ElementType.SHORT;
            case INT -> ElementType.INT;
            case LONG -> ElementType.LONG;
            case FLOAT -> ElementType.FLOAT;
            case DOUBLE -> ElementType.DOUBLE;
            case INDEXED_SHORT -> Indexed.SHORT;
            case INDEXED_INT -> Indexed.INT;
            case INDEXED_LONG -> Indexed.LONG;
            case INDEXED_FLOAT -> Indexed.FLOAT;
            case INDEXED_DOUBLE -> Indexed.DOUBLE;
        };
        return (ElementType<Object>) type;
    }

    int bytes() {
        return type().bytes();
    }

    boolean isIndexed() {
        return compareTo(INDEXED_SHORT) >= 0;
    }

    boolean isUnsigned() {
        return this == BOOLEAN || this == CHAR;
    }

    /** Whether {@link Op} defines a reduction for this type. */
    boolean allows(Op op) {
        boolean number = this != BOOLEAN && !isIndexed();
        boolean integer = number && this != FLOAT && this != DOUBLE;
        return switch (op) {
            case SUM, PRODUCT, MIN, MAX -> number;
            case AND, OR, XOR -> integer || this == BOOLEAN;
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR, UNSIGNED_MIN, UNSIGNED_MAX -> integer;
            case MIN_LOCATION, MAX_LOCATION -> isIndexed();
        };
    }

    /** Turns random bits into a value of this type. */
    long valueOf(long random) {
        long value = isUnsigned() ? random >>> -bits : random >> -bits;
        return isIndexed() ? value & ~(1L << 31) : value;
    }

    void write(long[] values, Span<Object> target) {
        int step = bytes();
        ByteBuffer bytes = ByteBuffer.allocate(values.length * step).order(ByteOrder.nativeOrder());
        for (int i = 0; i < values.length; i++) {
            put(bytes, i * step, values[i]);
        }
        Span.of(bytes).as(type()).copyTo(target);
    }

    long[] read(Span<Object> source) {
        int step = bytes();
        ByteBuffer bytes = ByteBuffer.allocate((int) source.bytes()).order(ByteOrder.nativeOrder());
        source.copyTo(Span.of(bytes).as(type()));
        long[] values = new long[(int) source.count()];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(bytes, i * step);
        }
        return values;
    }

    private void put(ByteBuffer bytes, int at, long value) {
        switch (this) {
            case BOOLEAN, BYTE -> bytes.put(at, (byte) value);
            case CHAR, SHORT -> bytes.putShort(at, (short) value);
            case INT -> bytes.putInt(at, (int) value);
            case LONG -> bytes.putLong(at, value);
            case FLOAT -> bytes.putFloat(at, (float) value);
            case DOUBLE -> bytes.putDouble(at, (double) value);
            default -> {
                withoutIndex().put(bytes, at, value >> 32);
                bytes.putInt(at + bytes() / 2, (int) value);
            }
        }
    }

    private long get(ByteBuffer bytes, int at) {
        return switch (this) {
            case BOOLEAN, BYTE -> bytes.get(at);
            case CHAR -> bytes.getChar(at);
            case SHORT -> bytes.getShort(at);
            case INT -> bytes.getInt(at);
            case LONG -> bytes.getLong(at);
            case FLOAT -> (long) bytes.getFloat(at);
            case DOUBLE -> (long) bytes.getDouble(at);
            default -> (withoutIndex().get(bytes, at) << 32) | Integer.toUnsignedLong(bytes.getInt(at + bytes() / 2));
        };
    }

    private Element withoutIndex() {
        return switch (this) {
            case INDEXED_SHORT -> SHORT;
            case INDEXED_INT -> INT;
            case INDEXED_LONG -> LONG;
            case INDEXED_FLOAT -> FLOAT;
            case INDEXED_DOUBLE -> DOUBLE;
            default -> this;
        };
    }
}
