package org.backplane.memory.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A Java array of primitives. */
public final class ArrayMemory extends Memory {
    /** Up to this size, a loop is quicker than the set-up of a bulk copy. */
    private static final int FEW_BYTES = 32;

    private @Nullable Views views;

    /** Describes the first {@code length} elements of an array whose component type is {@code unit}. */
    public ArrayMemory(Object array, Primitive unit, int length) {
        super(array, unit, (long) length << unit.shift());
    }

    /**
     * Copies a few bytes to or from the start of a buffer in native order, as the shortest messages need.
     *
     * @return false, having done nothing, if {@link Memory#copyRetained} would do better
     */
    public boolean copyFew(long offset, long bytes, ByteBuffer buffer, boolean toBuffer) {
        if (bytes > FEW_BYTES) {
            return false;
        }
        Object array = base();
        int first = (int) (offset >> unit().shift());
        for (int at = 0, i = first; at < (int) bytes; at += unit().bytes(), i++) {
            if (array instanceof double[] doubles) {
                if (toBuffer) {
                    buffer.putDouble(at, doubles[i]);
                } else {
                    doubles[i] = buffer.getDouble(at);
                }
            } else if (array instanceof long[] longs) {
                if (toBuffer) {
                    buffer.putLong(at, longs[i]);
                } else {
                    longs[i] = buffer.getLong(at);
                }
            } else if (array instanceof int[] ints) {
                if (toBuffer) {
                    buffer.putInt(at, ints[i]);
                } else {
                    ints[i] = buffer.getInt(at);
                }
            } else {
                return false;
            }
        }
        return true;
    }

    @Override
    Object carrier(Primitive as, long offset) {
        if (as == unit()) {
            return base();
        }
        Views known = views;
        if (known == null) {
            known = new Views(ByteBuffer.wrap((byte[]) base()));
            views = known;
        }
        return known.as(as, offset);
    }

    @Override
    public String toString() {
        return "an array";
    }
}
