package org.backplane.gpu.core;

import org.backplane.memory.spi.Primitive;
import org.jspecify.annotations.Nullable;

/** Boxed numbers, as a device takes them. */
final class Scalars {
    private Scalars() {}

    /** The type of a boxed primitive, else null. */
    static @Nullable Primitive typeOf(@Nullable Object value) {
        if (value instanceof Integer) {
            return Primitive.INT;
        } else if (value instanceof Double) {
            return Primitive.DOUBLE;
        } else if (value instanceof Float) {
            return Primitive.FLOAT;
        } else if (value instanceof Long) {
            return Primitive.LONG;
        } else if (value instanceof Short) {
            return Primitive.SHORT;
        } else if (value instanceof Byte) {
            return Primitive.BYTE;
        } else if (value instanceof Character) {
            return Primitive.CHAR;
        }
        return value instanceof Boolean ? Primitive.BOOLEAN : null;
    }

    /** The value in the low bytes, and zeroes above. */
    static long bitsOf(Object value, Primitive type) {
        return switch (type) {
            case BOOLEAN -> (Boolean) value ? 1 : 0;
            case BYTE -> Byte.toUnsignedLong((Byte) value);
            case CHAR -> (Character) value;
            case SHORT -> Short.toUnsignedLong((Short) value);
            case INT -> Integer.toUnsignedLong((Integer) value);
            case LONG -> (Long) value;
            case FLOAT -> Integer.toUnsignedLong(Float.floatToRawIntBits((Float) value));
            case DOUBLE -> Double.doubleToRawLongBits((Double) value);
        };
    }
}
