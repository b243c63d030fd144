package org.backplane.memory.spi;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Copies to and from selections. An instance serves one copy at a time, and is kept for the next. */
final class Packer implements Runs.Visitor {
    /** A run of up to this many elements is quicker in a loop than in a bulk copy. */
    private static final int SHORT_RUN = 8;

    /** So many short runs stay in the cache while each of their elements gets its loop. */
    private static final int BATCH = 64;

    private static final int BOUNCE_BYTES = 1 << 14;

    /** Idle instances. A thread-local one would keep this bundle's classes for as long as its thread lives. */
    private static final AtomicReferenceArray<@Nullable Packer> IDLE = new AtomicReferenceArray<>(256);

    /** Held while a part of an array's element is replaced, since another thread may replace the rest. */
    private static final Object CUTTING = new Object();

    private static final Memory NOTHING = bytes(0);

    private Memory spread = NOTHING;
    private Memory packed = NOTHING;
    private boolean packs;

    /** Whether both sides are reached through carriers, and of types between which the JDK can copy. */
    private boolean direct;

    private @Nullable Memory bounce;
    private @Nullable Memory cuts;

    private Packer() {}

    /** As {@link Memory#copyRetained}. */
    static void copy(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        if (bytes == 0) {
            return;
        }
        // A copy within a copy finds its thread's place empty, and takes the next.
        int place = System.identityHashCode(Thread.currentThread()) & (IDLE.length() - 2);
        Packer packer = IDLE.getAndSet(place, null);
        packer = packer != null ? packer : IDLE.getAndSet(place + 1, null);
        packer = packer != null ? packer : new Packer();
        try {
            packer.copyAny(from, fromOffset, to, toOffset, bytes);
        } finally {
            packer.spread = NOTHING;
            packer.packed = NOTHING;
            IDLE.lazySet(IDLE.get(place) == null ? place : place + 1, packer);
        }
    }

    @Override
    public void run(long offset, long at, long bytes) {
        if (cutsElement(spread, offset | bytes) || cutsElement(packed, at | bytes)) {
            copyCut(packs ? spread : packed, packs ? offset : at, packs ? packed : spread, packs ? at : offset, bytes);
            return;
        }
        Primitive word = word(bytes);
        if (direct && bytes >> word.shift() <= SHORT_RUN) {
            loop(word, offset, word.bytes(), at, word.bytes(), (int) bytes >> word.shift());
        } else if (packs) {
            Memory.copyRetained(spread, offset, packed, at, bytes);
        } else {
            Memory.copyRetained(packed, at, spread, offset, bytes);
        }
    }

    @Override
    public void runs(long offset, long stride, long at, long step, long bytes, long count) {
        Primitive word = word(stride | step | bytes);
        long distance = Math.max(Math.abs(stride), step);
        if (!direct
                || bytes >> word.shift() > SHORT_RUN
                || distance > Memory.LONGEST_COPY / 2
                || ((stride | step | bytes) & (word.bytes() - 1)) != 0
                || cutsElement(spread, offset)
                || cutsElement(packed, at)) {
            Runs.Visitor.super.runs(offset, stride, at, step, bytes, count);
            return;
        }
        // A carrier reaches only so far.
        long batch = Math.min(Memory.LONGEST_COPY / distance, bytes == word.bytes() ? count : BATCH);
        for (long done = 0; done < count; done += batch) {
            int runs = (int) Math.min(batch, count - done);
            for (long within = 0; within < bytes; within += word.bytes()) {
                loop(word, offset + done * stride + within, (int) stride, at + done * step + within, (int) step, runs);
            }
        }
    }

    private void copyAny(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        boolean mayOverlap = Memory.mayOverlap(from, fromOffset, bytes, to, toOffset, bytes);
        if (mayOverlap && bytes > BOUNCE_BYTES) {
            copyAllAtOnce(from, fromOffset, to, toOffset, bytes);
        } else if (mayOverlap || (from instanceof SelectedMemory && to instanceof SelectedMemory)) {
            Memory between = bounce != null ? bounce : bytes(BOUNCE_BYTES);
            bounce = between;
            for (long done = 0; done < bytes; done += BOUNCE_BYTES) {
                long piece = Math.min(BOUNCE_BYTES, bytes - done);
                copyApart(from, fromOffset + done, between, 0, piece);
                copyApart(between, 0, to, toOffset + done, piece);
            }
        } else {
            copyApart(from, fromOffset, to, toOffset, bytes);
        }
    }

    /** Reads everything before it writes anything. */
    private void copyAllAtOnce(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        Memory[] pieces = new Memory[Math.toIntExact((bytes - 1) / Memory.LONGEST_COPY + 1)];
        for (int i = 0; i < pieces.length; i++) {
            long done = (long) i * Memory.LONGEST_COPY;
            pieces[i] = bytes((int) Math.min(Memory.LONGEST_COPY, bytes - done));
            copyApart(from, fromOffset + done, pieces[i], 0, pieces[i].bytes());
        }
        for (int i = 0; i < pieces.length; i++) {
            copyApart(pieces[i], 0, to, toOffset + (long) i * Memory.LONGEST_COPY, pieces[i].bytes());
        }
    }

    /** Copies between two places that share no byte, of which at most one is selected from. */
    private void copyApart(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        if (from instanceof SelectedMemory selected) {
            prepare(selected.whole(), to, true);
            selected.visit(fromOffset, bytes, toOffset, this);
        } else if (to instanceof SelectedMemory selected) {
            prepare(selected.whole(), from, false);
            selected.visit(toOffset, bytes, fromOffset, this);
        } else {
            Memory.copyRetained(from, fromOffset, to, toOffset, bytes);
        }
    }

    private void prepare(Memory withGaps, Memory without, boolean packing) {
        spread = withGaps;
        packed = without;
        packs = packing;
        direct = !(withGaps instanceof SelectedMemory || withGaps instanceof DeviceMemory)
                && !(without instanceof DeviceMemory)
                && (withGaps.unit() == without.unit()
                        || withGaps.unit() == Primitive.BYTE
                        || without.unit() == Primitive.BYTE);
    }

    /** The type of a side that has one, else the widest that divides the sizes whose bits are given. */
    private Primitive word(long sizes) {
        if (spread.unit() != Primitive.BYTE) {
            return spread.unit();
        }
        if (packed.unit() != Primitive.BYTE) {
            return packed.unit();
        }
        return switch (Long.numberOfTrailingZeros(sizes)) {
            case 0 -> Primitive.BYTE;
            case 1 -> Primitive.SHORT;
            case 2 -> Primitive.INT;
            default -> Primitive.LONG;
        };
    }

    private void loop(Primitive word, long offset, int stride, long at, int step, int count) {
        long lowest = stride < 0 ? offset + (count - 1L) * stride : offset;
        int shift = word.shift();
        Object apart = spread.carrier(word, lowest);
        int first = spread.index(word, lowest) + (int) ((offset - lowest) >> shift);
        Object together = packed.carrier(word, at);
        int position = packed.index(word, at);
        if (packs) {
            Strides.copy(word, apart, first, stride >> shift, together, position, step >> shift, count);
        } else {
            Strides.copy(word, together, position, step >> shift, apart, first, stride >> shift, count);
        }
    }

    /** Copies bytes that begin or end within an element of an array, by way of the whole elements around them. */
    private void copyCut(Memory from, long fromOffset, Memory to, long toOffset, long bytes) {
        int half = BOUNCE_BYTES / 2;
        int most = half - 2 * Long.BYTES;
        Memory between = cuts != null ? cuts : bytes(BOUNCE_BYTES);
        cuts = between;
        for (long done = 0; done < bytes; done += most) {
            int piece = (int) Math.min(most, bytes - done);
            int readSkew = skew(from, fromOffset + done);
            int skew = skew(to, toOffset + done);
            long start = toOffset + done - skew;
            int length = whole(to, skew + piece);
            Memory.copyRetained(from, fromOffset + done - readSkew, between, 0, whole(from, readSkew + piece));
            if (length == piece) {
                Memory.copyRetained(between, readSkew, to, start, piece);
                continue;
            }
            synchronized (CUTTING) {
                Memory.copyRetained(to, start, between, half, length);
                Memory.copyRetained(between, readSkew, between, half + skew, piece);
                Memory.copyRetained(between, half, to, start, length);
            }
        }
    }

    private static boolean cutsElement(Memory memory, long offset) {
        return skew(memory, offset) != 0;
    }

    private static int skew(Memory memory, long offset) {
        return (int) offset & (memory.unit().bytes() - 1);
    }

    /** Rounds a size up to whole elements. */
    private static int whole(Memory memory, int bytes) {
        return bytes + skew(memory, -bytes);
    }

    private static Memory bytes(int count) {
        return new ArrayMemory(new byte[count], Primitive.BYTE, count);
    }
}
