package org.backplane.memory.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A Java array of primitives. */
public final class ArrayMemory extends Memory {
    private final Object array;
    private @Nullable Views views;

    /** Describes the first {@code length} elements of an array whose component type is {@code unit}. */
    public ArrayMemory(Object array, Primitive unit, int length) {
        super(unit, (long) length << unit.shift());
        this.array = array;
    }

    /** The array. */
    @Override
    public Object base() {
        return array;
    }

    @Override
    Object carrier(Primitive as, long offset) {
        if (as == unit()) {
            return array;
        }
        Views known = views;
        if (known == null) {
            known = new Views(ByteBuffer.wrap((byte[]) array));
            views = known;
        }
        return known.as(as, offset);
    }

    @Override
    public String toString() {
        return "an array";
    }
}
