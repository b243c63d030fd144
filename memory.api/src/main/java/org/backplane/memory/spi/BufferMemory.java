package org.backplane.memory.spi;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** An NIO buffer, from its element 0 to the limit that it had when it was described. */
public final class BufferMemory extends Memory {
    private static final long UNKNOWN = -1;

    private final Buffer buffer;
    private @Nullable Views views;
    private @Nullable Boolean confined;
    private volatile long address = UNKNOWN;

    /** Describes a buffer whose elements have the type {@code unit}. */
    public BufferMemory(Buffer buffer, Primitive unit) {
        this(buffer, unit, buffer);
    }

    private BufferMemory(Buffer buffer, Primitive unit, Buffer base) {
        super(base, unit, (long) buffer.limit() << unit.shift());
        this.buffer = buffer.duplicate();
    }

    /** The same memory of a duplicate, with the original as its {@link #base()}. */
    public BufferMemory standingFor(Buffer original) {
        return new BufferMemory(buffer, unit(), original);
    }

    /** The address of element 0, or 0 if it has none. Pure Java cannot find it, so {@code locate} is asked, once. */
    public long address(ToLongFunction<Buffer> locate) {
        long known = address;
        if (known == UNKNOWN) {
            known = buffer.isDirect() ? locate.applyAsLong(buffer) : 0;
            address = known;
        }
        return known;
    }

    /** What {@link #address} has found, or 0 if it has not been asked. */
    public long knownAddress() {
        long known = address;
        return known == UNKNOWN ? 0 : known;
    }

    /** Whether the buffer comes from an arena that only one thread may use. */
    public boolean isConfined() {
        Boolean known = confined;
        if (known == null) {
            known = Confinement.isConfined(buffer);
            confined = known;
        }
        return known;
    }

    @Override
    Object carrier(Primitive as, long offset) {
        if (as == unit()) {
            return buffer;
        }
        Views known = views;
        if (known == null) {
            known = new Views((ByteBuffer) buffer);
            views = known;
        }
        return known.as(as, offset);
    }

    @Override
    public String toString() {
        return buffer.isDirect() ? "a direct buffer" : "a heap buffer";
    }
}
