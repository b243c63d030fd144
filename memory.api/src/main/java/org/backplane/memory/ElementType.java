package org.backplane.memory;

import java.nio.ByteBuffer;
import org.backplane.memory.spi.Primitive;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * What one element of a {@link Span} is. Types are compared by identity.
 *
 * @param <T> the Java class of one element's value
 */
@ConsumerType
public abstract class ElementType<T> {
    /** One byte that holds 0 or 1, as C's {@code bool}. */
    public static final ElementType<Boolean> BOOLEAN = new Basic<>(Primitive.BOOLEAN, Boolean.class);

    public static final ElementType<Byte> BYTE = new Basic<>(Primitive.BYTE, Byte.class);

    /** An unsigned 16-bit integer, as Java's {@code char}. */
    public static final ElementType<Character> CHAR = new Basic<>(Primitive.CHAR, Character.class);

    public static final ElementType<Short> SHORT = new Basic<>(Primitive.SHORT, Short.class);
    public static final ElementType<Integer> INT = new Basic<>(Primitive.INT, Integer.class);
    public static final ElementType<Long> LONG = new Basic<>(Primitive.LONG, Long.class);
    public static final ElementType<Float> FLOAT = new Basic<>(Primitive.FLOAT, Float.class);
    public static final ElementType<Double> DOUBLE = new Basic<>(Primitive.DOUBLE, Double.class);

    private final String name;
    private final int bytes;
    private final int alignment;
    private final @Nullable Primitive primitive;

    /**
     * Defines a compound type.
     *
     * @param bytes the distance from one element to the next: a positive multiple of {@code alignment}
     * @param alignment the power of two that C expects to divide an element's address
     */
    protected ElementType(String name, int bytes, int alignment) {
        this(name, bytes, alignment, null);
    }

    private ElementType(String name, int bytes, int alignment, @Nullable Primitive primitive) {
        if (bytes <= 0 || Integer.bitCount(alignment) != 1 || bytes % alignment != 0) {
            throw new IllegalArgumentException("type " + name + " has " + bytes + " bytes and alignment " + alignment
                    + "; its size must be a positive multiple of its alignment, which must be a power of two");
        }
        this.name = name;
        this.bytes = bytes;
        this.alignment = alignment;
        this.primitive = primitive;
    }

    /** The distance from one element to the next. */
    public final int bytes() {
        return bytes;
    }

    /** The power of two that C expects to divide an element's address. */
    public final int alignment() {
        return alignment;
    }

    /** For providers: the Java primitive that this type is, or null for a compound type. */
    public final @Nullable Primitive primitive() {
        return primitive;
    }

    /** Decodes the one element that a buffer holds in native byte order. */
    protected abstract T read(ByteBuffer element);

    /** Encodes a value into a zeroed buffer of one element in native byte order. */
    protected abstract void write(T value, ByteBuffer element);

    @Override
    public final String toString() {
        return name;
    }

    private static final class Basic<T> extends ElementType<T> {
        private final Primitive kind;
        private final Class<T> box;

        Basic(Primitive kind, Class<T> box) {
            super(kind.toString(), kind.bytes(), kind.bytes(), kind);
            this.kind = kind;
            this.box = box;
        }

        @Override
        protected T read(ByteBuffer element) {
            Object value = switch (kind) {
                case BOOLEAN -> element.get(0) != 0;
                case BYTE -> element.get(0);
                case CHAR -> element.getChar(0);
                case SHORT -> element.getShort(0);
                case INT -> element.getInt(0);
                case LONG -> element.getLong(0);
                case FLOAT -> element.getFloat(0);
                case DOUBLE -> element.getDouble(0);
            };
            return box.cast(value);
        }

        @Override
        protected void write(T value, ByteBuffer element) {
            switch (kind) {
                case BOOLEAN -> element.put(0, (byte) ((Boolean) value ? 1 : 0));
                case BYTE -> element.put(0, (Byte) value);
                case CHAR -> element.putChar(0, (Character) value);
                case SHORT -> element.putShort(0, (Short) value);
                case INT -> element.putInt(0, (Integer) value);
                case LONG -> element.putLong(0, (Long) value);
                case FLOAT -> element.putFloat(0, (Float) value);
                case DOUBLE -> element.putDouble(0, (Double) value);
            }
        }
    }
}
