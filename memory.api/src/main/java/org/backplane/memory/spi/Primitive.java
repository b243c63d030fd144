package org.backplane.memory.spi;

import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Java's primitive types, and the bulk copies that the JDK declares separately for each. */
public enum Primitive {
    BOOLEAN(boolean.class, 0),
    BYTE(byte.class, 0),
    CHAR(char.class, 1),
    SHORT(short.class, 1),
    INT(int.class, 2),
    LONG(long.class, 3),
    FLOAT(float.class, 2),
    DOUBLE(double.class, 3);

    private final Class<?> type;
    private final int shift;

    Primitive(Class<?> type, int shift) {
        this.type = type;
        this.shift = shift;
    }

    public int bytes() {
        return 1 << shift;
    }

    /** The base-2 logarithm of {@link #bytes()}. */
    public int shift() {
        return shift;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public Object newArray(int length) {
        return Array.newInstance(type, length);
    }

    @Override
    public String toString() {
        return type.getName();
    }

    /** Views bytes as this type. Booleans stay bytes. */
    Buffer view(ByteBuffer bytes) {
        return switch (this) {
            case BOOLEAN, BYTE -> bytes;
            case CHAR -> bytes.asCharBuffer();
            case SHORT -> bytes.asShortBuffer();
            case INT -> bytes.asIntBuffer();
            case LONG -> bytes.asLongBuffer();
            case FLOAT -> bytes.asFloatBuffer();
            case DOUBLE -> bytes.asDoubleBuffer();
        };
    }

    /** Copies elements between two carriers, each an array or a buffer of this type. */
    void copy(Object from, int fromIndex, Object to, int toIndex, int count) {
        if (from instanceof Buffer source) {
            if (to instanceof Buffer target) {
                move(source, fromIndex, target, toIndex, count);
            } else {
                get(source, fromIndex, to, toIndex, count);
            }
        } else if (to instanceof Buffer target) {
            put(from, fromIndex, target, toIndex, count);
        } else {
            System.arraycopy(from, fromIndex, to, toIndex, count);
        }
    }

    private void put(Object from, int fromIndex, Buffer to, int toIndex, int count) {
        switch (this) {
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    ((ByteBuffer) to).put(toIndex + i, (byte) (((boolean[]) from)[fromIndex + i] ? 1 : 0));
                }
            }
            case BYTE -> ((ByteBuffer) to).put(toIndex, (byte[]) from, fromIndex, count);
            case CHAR -> ((CharBuffer) to).put(toIndex, (char[]) from, fromIndex, count);
            case SHORT -> ((ShortBuffer) to).put(toIndex, (short[]) from, fromIndex, count);
            case INT -> ((IntBuffer) to).put(toIndex, (int[]) from, fromIndex, count);
            case LONG -> ((LongBuffer) to).put(toIndex, (long[]) from, fromIndex, count);
            case FLOAT -> ((FloatBuffer) to).put(toIndex, (float[]) from, fromIndex, count);
            case DOUBLE -> ((DoubleBuffer) to).put(toIndex, (double[]) from, fromIndex, count);
        }
    }

    private void get(Buffer from, int fromIndex, Object to, int toIndex, int count) {
        switch (this) {
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    ((boolean[]) to)[toIndex + i] = ((ByteBuffer) from).get(fromIndex + i) != 0;
                }
            }
            case BYTE -> ((ByteBuffer) from).get(fromIndex, (byte[]) to, toIndex, count);
            case CHAR -> ((CharBuffer) from).get(fromIndex, (char[]) to, toIndex, count);
            case SHORT -> ((ShortBuffer) from).get(fromIndex, (short[]) to, toIndex, count);
            case INT -> ((IntBuffer) from).get(fromIndex, (int[]) to, toIndex, count);
            case LONG -> ((LongBuffer) from).get(fromIndex, (long[]) to, toIndex, count);
            case FLOAT -> ((FloatBuffer) from).get(fromIndex, (float[]) to, toIndex, count);
            case DOUBLE -> ((DoubleBuffer) from).get(fromIndex, (double[]) to, toIndex, count);
        }
    }

    private void move(Buffer from, int fromIndex, Buffer to, int toIndex, int count) {
        switch (this) {
            case BOOLEAN, BYTE -> ((ByteBuffer) to).put(toIndex, (ByteBuffer) from, fromIndex, count);
            case CHAR -> ((CharBuffer) to).put(toIndex, (CharBuffer) from, fromIndex, count);
            case SHORT -> ((ShortBuffer) to).put(toIndex, (ShortBuffer) from, fromIndex, count);
            case INT -> ((IntBuffer) to).put(toIndex, (IntBuffer) from, fromIndex, count);
            case LONG -> ((LongBuffer) to).put(toIndex, (LongBuffer) from, fromIndex, count);
            case FLOAT -> ((FloatBuffer) to).put(toIndex, (FloatBuffer) from, fromIndex, count);
            case DOUBLE -> ((DoubleBuffer) to).put(toIndex, (DoubleBuffer) from, fromIndex, count);
        }
    }
}
