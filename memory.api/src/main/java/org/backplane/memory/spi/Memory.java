package org.backplane.memory.spi;

import java.lang.ref.Reference;
import org.jspecify.annotations.Nullable;

/** The bytes behind a span. Offsets are in bytes, and are multiples of the {@linkplain #unit() unit's} size. */
public abstract sealed class Memory permits ArrayMemory, BufferMemory, OwnedMemory, SelectedMemory {
    /** The collector cannot start during one bulk copy, so each is kept short. */
    static final int LONGEST_COPY = 1 << 24;

    private static final int BOUNCE_BYTES = 1 << 14;

    private final Primitive unit;
    private final long bytes;
    private final Object base;
    private final @Nullable OwnedMemory owned;

    /** Memory that has no base but itself passes null. */
    Memory(@Nullable Object base, Primitive unit, long bytes) {
        this.base = base == null ? this : base;
        this.owned = this instanceof OwnedMemory self ? self : null;
        this.unit = unit;
        this.bytes = bytes;
    }

    /** Some bytes of other memory, which it keeps alive. */
    Memory(Memory whole, long bytes) {
        this.base = whole.base;
        this.owned = whole.owned;
        this.unit = Primitive.BYTE;
        this.bytes = bytes;
    }

    /** The smallest piece that can be read or written: the type of an array or a buffer, else a byte. */
    public final Primitive unit() {
        return unit;
    }

    public final long bytes() {
        return bytes;
    }

    /** What is the same for all views of these bytes: the array, the user's buffer object, or this. */
    public final Object base() {
        return base;
    }

    /** Where the bytes are kept: this, unless it is selected from other memory. Its kind tells who may touch them. */
    public final Memory storage() {
        return this instanceof SelectedMemory selected ? selected.whole().storage() : this;
    }

    /**
     * Keeps the bytes alive until a matching {@link #release()}.
     *
     * @return false, with nothing to release, if the memory is closed
     */
    public final boolean retain() {
        return owned == null || owned.addUser();
    }

    /** Undoes one {@link #retain()}. A buffer stays reachable until here. */
    @SuppressWarnings("ReachabilityFenceUsage") // Callers have the finally block.
    public final void release() {
        if (owned != null) {
            owned.removeUser();
        }
        Reference.reachabilityFence(this);
    }

    /**
     * Copies bytes, rightly also when both ranges lie in one {@link #base()}.
     *
     * @throws IllegalStateException if either memory is closed
     */
    public static void copy(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        from.requireOpen();
        try {
            to.requireOpen();
            try {
                copyRetained(from, fromOffset, to, toOffset, bytes);
            } finally {
                to.release();
            }
        } finally {
            from.release();
        }
    }

    /** As {@link #copy}, for a caller that has retained both sides. */
    public static void copyRetained(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        if (from instanceof SelectedMemory || to instanceof SelectedMemory) {
            Packer.copy(from, fromOffset, to, toOffset, bytes);
        } else if (from instanceof DeviceMemory device) {
            device.read(fromOffset, to, toOffset, bytes);
        } else if (to instanceof DeviceMemory device) {
            device.write(toOffset, from, fromOffset, bytes);
        } else {
            copyOnHost(from, fromOffset, to, toOffset, bytes);
        }
    }

    /** Whether two ranges are known to share a byte. */
    public static boolean overlap(
            Memory one, long offset, long bytes, Memory other, long otherOffset, long otherBytes) {
        if (one.base != other.base) {
            return false;
        }
        return (one instanceof SelectedMemory || other instanceof SelectedMemory)
                ? Overlaps.exist(one, offset, bytes, other, otherOffset, otherBytes)
                : Math.max(offset, otherOffset) < Math.min(offset + bytes, otherOffset + otherBytes);
    }

    /** As {@link #overlap}, in constant time, and so also true for some selections that only interleave. */
    public static boolean mayOverlap(
            Memory one, long offset, long bytes, Memory other, long otherOffset, long otherBytes) {
        return one.base == other.base && Overlaps.mayExist(one, offset, bytes, other, otherOffset, otherBytes);
    }

    private static void copyOnHost(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        Primitive unit = from.unit == Primitive.BYTE ? to.unit : from.unit;
        if (to.unit != unit && to.unit != Primitive.BYTE) {
            bounce(from, fromOffset, to, toOffset, bytes);
        } else if (bytes > LONGEST_COPY) {
            copyInPieces(from, fromOffset, to, toOffset, bytes);
        } else {
            unit.copy(
                    from.carrier(unit, fromOffset),
                    from.index(unit, fromOffset),
                    to.carrier(unit, toOffset),
                    to.index(unit, toOffset),
                    (int) bytes >> unit.shift());
        }
    }

    /** An array or a buffer of type {@code as} that holds {@link #LONGEST_COPY} bytes from the offset, or the rest. */
    abstract Object carrier(Primitive as, long offset);

    /** Where in its carrier the element at an offset is. */
    int index(Primitive as, long offset) {
        return (int) (offset >> as.shift());
    }

    private void requireOpen() {
        if (!retain()) {
            throw new IllegalStateException("the span's memory is closed; close it only after its last use");
        }
    }

    private static void copyInPieces(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        boolean backwards = from.base() == to.base() && toOffset > fromOffset;
        for (long done = 0; done < bytes; done += LONGEST_COPY) {
            long piece = Math.min(LONGEST_COPY, bytes - done);
            long at = backwards ? bytes - done - piece : done;
            copyRetained(from, fromOffset + at, to, toOffset + at, piece);
        }
    }

    /** The JDK has no copy between two different types, but each can be copied to and from bytes. */
    private static void bounce(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        int size = (int) Math.min(bytes, BOUNCE_BYTES);
        Memory between = new ArrayMemory(new byte[size], Primitive.BYTE, size);
        for (long done = 0; done < bytes; done += size) {
            long piece = Math.min(size, bytes - done);
            copyRetained(from, fromOffset + done, between, 0, piece);
            copyRetained(between, 0, to, toOffset + done, piece);
        }
    }
}
