package org.backplane.mpi.local;

import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.Primitive;

/** Copies between an array of a narrow type and one of longs or doubles. Java needs a loop for each type. */
final class Conversion {
    private Conversion() {}

    static void widen(Memory narrow, Memory wide, int length) {
        Object from = narrow.base();
        if (from instanceof float[] floats) {
            double[] to = (double[]) wide.base();
            for (int i = 0; i < length; i++) {
                to[i] = floats[i];
            }
            return;
        }
        long[] to = (long[]) wide.base();
        Primitive unit = narrow.unit();
        for (int i = 0; i < length; i++) {
            // The compiler moves the tests out of the loop.
            to[i] = unit == Primitive.INT
                    ? ((int[]) from)[i]
                    : unit == Primitive.BYTE
                            ? ((byte[]) from)[i]
                            : unit == Primitive.SHORT
                                    ? ((short[]) from)[i]
                                    : unit == Primitive.CHAR ? ((char[]) from)[i] : ((boolean[]) from)[i] ? 1 : 0;
        }
    }

    static void narrow(Memory wide, Memory narrow, int length) {
        Object to = narrow.base();
        if (to instanceof float[] floats) {
            double[] from = (double[]) wide.base();
            for (int i = 0; i < length; i++) {
                floats[i] = (float) from[i];
            }
            return;
        }
        long[] from = (long[]) wide.base();
        for (int i = 0; i < length; i++) {
            if (to instanceof int[] ints) {
                ints[i] = (int) from[i];
            } else if (to instanceof byte[] bytes) {
                bytes[i] = (byte) from[i];
            } else if (to instanceof short[] shorts) {
                shorts[i] = (short) from[i];
            } else if (to instanceof char[] chars) {
                chars[i] = (char) from[i];
            } else {
                ((boolean[]) to)[i] = from[i] != 0;
            }
        }
    }
}
