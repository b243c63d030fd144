package org.backplane.memory.spi;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/**
 * Copies single elements at equal distances between two carriers, each an array or a buffer. Java needs a loop for each
 * type; the compiler moves the tests of the carriers out of it.
 */
final class Strides {
    private Strides() {}

    /**
     * Reads from the index {@code read} on, {@code stride} apart, and writes from {@code write} on, {@code step} apart.
     */
    static void copy(Primitive type, Object from, int read, int stride, Object to, int write, int step, int count) {
        switch (type) {
            case BOOLEAN -> {
                for (int i = 0; i < count; i++) {
                    type.copy(from, read + i * stride, to, write + i * step, 1);
                }
            }
            case BYTE -> bytes(from, read, stride, to, write, step, count);
            case CHAR -> chars(from, read, stride, to, write, step, count);
            case SHORT -> shorts(from, read, stride, to, write, step, count);
            case INT -> ints(from, read, stride, to, write, step, count);
            case LONG -> longs(from, read, stride, to, write, step, count);
            case FLOAT -> floats(from, read, stride, to, write, step, count);
            case DOUBLE -> doubles(from, read, stride, to, write, step, count);
        }
    }

    private static void bytes(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            byte value = from instanceof byte[] array ? array[read] : ((ByteBuffer) from).get(read);
            if (to instanceof byte[] array) {
                array[write] = value;
            } else {
                ((ByteBuffer) to).put(write, value);
            }
        }
    }

    private static void chars(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            char value = from instanceof char[] array ? array[read] : ((CharBuffer) from).get(read);
            if (to instanceof char[] array) {
                array[write] = value;
            } else {
                ((CharBuffer) to).put(write, value);
            }
        }
    }

    private static void shorts(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            short value = from instanceof short[] array ? array[read] : ((ShortBuffer) from).get(read);
            if (to instanceof short[] array) {
                array[write] = value;
            } else {
                ((ShortBuffer) to).put(write, value);
            }
        }
    }

    private static void ints(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            int value = from instanceof int[] array ? array[read] : ((IntBuffer) from).get(read);
            if (to instanceof int[] array) {
                array[write] = value;
            } else {
                ((IntBuffer) to).put(write, value);
            }
        }
    }

    private static void longs(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            long value = from instanceof long[] array ? array[read] : ((LongBuffer) from).get(read);
            if (to instanceof long[] array) {
                array[write] = value;
            } else {
                ((LongBuffer) to).put(write, value);
            }
        }
    }

    private static void floats(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            float value = from instanceof float[] array ? array[read] : ((FloatBuffer) from).get(read);
            if (to instanceof float[] array) {
                array[write] = value;
            } else {
                ((FloatBuffer) to).put(write, value);
            }
        }
    }

    private static void doubles(Object from, int read, int stride, Object to, int write, int step, int count) {
        for (int i = 0; i < count; i++, read += stride, write += step) {
            double value = from instanceof double[] array ? array[read] : ((DoubleBuffer) from).get(read);
            if (to instanceof double[] array) {
                array[write] = value;
            } else {
                ((DoubleBuffer) to).put(write, value);
            }
        }
    }
}
