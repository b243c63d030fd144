package org.backplane.memory.spi;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a {@link Shape} as runs of adjacent bytes, in order, with neighbours joined. A position is counted in
 * the packed bytes, and an offset in the memory that has the gaps. Offsets are counted from the first run, so that a
 * tree can be shared wherever it is placed.
 */
abstract sealed class Runs {
    /** A list of up to this many runs, such as the fields of a struct, is repeated one run at a time. */
    private static final int FEW = 16;

    /** So many copies of such a list stay in the cache until their last run has been visited. */
    private static final int BATCH = 128;

    /** The offset of the first run from the shape's origin. */
    final long start;

    final long bytes;
    final long pieces;

    /** How far below the first run the lowest byte is. */
    final long dip;

    /** The bytes from the lowest to the highest. */
    final long reach;

    final boolean ascending;

    private Runs(long start, long bytes, long pieces, long dip, long reach, boolean ascending) {
        this.start = start;
        this.bytes = bytes;
        this.pieces = pieces;
        this.dip = dip;
        this.reach = reach;
        this.ascending = ascending;
    }

    /** Hears of runs, in any order. */
    interface Visitor {
        void run(long offset, long at, long bytes);

        /** Hears of {@code count} runs that are {@code stride} apart in memory, and {@code step} apart when packed. */
        default void runs(long offset, long stride, long at, long step, long bytes, long count) {
            for (long i = 0; i < count; i++) {
                run(offset + i * stride, at + i * step, bytes);
            }
        }
    }

    /**
     * Visits the positions {@code from} up to {@code to}.
     *
     * @param first the offset of the first run
     * @param at what the visitor is told for position 0
     */
    abstract void visit(long first, long at, long from, long to, Visitor visitor);

    /** A distance at which {@link #width()} bytes, from the lowest on, repeat to cover all runs; or 0. */
    long period() {
        return 0;
    }

    long width() {
        return reach;
    }

    /** The runs as a layout whose origin is the first. */
    abstract Layout<Byte> layout();

    /** The same runs, with the first at another offset. */
    abstract Runs startingAt(long offset);

    final Runs repeated(long count, long stride) {
        if (count == 1) {
            return this;
        }
        if (this instanceof Single && stride == bytes) {
            return new Single(start, count * bytes);
        }
        if (this instanceof Strided inner && stride % inner.count == 0 && stride / inner.count == inner.stride) {
            return new Strided(start, count * inner.count, inner.stride, inner.part);
        }
        return new Strided(start, count, stride, this);
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    static final class Single extends Runs {
        Single(long start, long bytes) {
            super(start, bytes, 1, 0, bytes, true);
        }

        @Override
        void visit(long first, long at, long from, long to, Visitor visitor) {
            visitor.run(first + from, at + from, to - from);
        }

        @Override
        Layout<Byte> layout() {
            return Layout.of(ElementType.BYTE).contiguous(bytes);
        }

        @Override
        Runs startingAt(long offset) {
            return new Single(offset, bytes);
        }
    }

    private static final class Strided extends Runs {
        private final long count;
        private final long stride;
        private final Runs part;
        private final long period;
        private final long width;

        Strided(long start, long count, long stride, Runs part) {
            super(
                    start,
                    count * part.bytes,
                    count * part.pieces,
                    part.dip + (count - 1) * Math.max(-stride, 0),
                    (count - 1) * Math.abs(stride) + part.reach,
                    part.ascending && stride >= part.reach);
            this.count = count;
            this.stride = stride;
            this.part = part;
            long finer = gcd(Math.abs(stride), part.period());
            boolean sparser = (double) part.width() * Math.abs(stride) < (double) part.reach * finer;
            this.period = sparser ? finer : Math.abs(stride);
            this.width = sparser ? part.width() : part.reach;
        }

        @Override
        void visit(long first, long at, long from, long to, Visitor visitor) {
            long size = part.bytes;
            long index = from / size;
            long end = to / size;
            if (index * size != from) {
                long before = index * size;
                part.visit(first + index * stride, at + before, from - before, Math.min(size, to - before), visitor);
                index++;
            }
            if (index < end) {
                visitWhole(first + index * stride, at + index * size, end - index, visitor);
            }
            if (index <= end && end * size != to) {
                part.visit(first + end * stride, at + end * size, 0, to - end * size, visitor);
            }
        }

        private void visitWhole(long first, long at, long copies, Visitor visitor) {
            long size = part.bytes;
            if (part instanceof Single) {
                visitor.runs(first, stride, at, size, size, copies);
            } else if (part instanceof Listed list && list.isFlat() && list.pieces <= FEW) {
                for (long done = 0; done < copies; done += BATCH) {
                    list.visitAcross(
                            first + done * stride, stride, at + done * size, Math.min(BATCH, copies - done), visitor);
                }
            } else {
                for (long i = 0; i < copies; i++) {
                    part.visit(first + i * stride, at + i * size, 0, size, visitor);
                }
            }
        }

        @Override
        long period() {
            return period;
        }

        @Override
        long width() {
            return width;
        }

        @Override
        Layout<Byte> layout() {
            return part.layout().vectorInBytes(count, 1, stride);
        }

        @Override
        Runs startingAt(long offset) {
            return new Strided(offset, count, stride, part);
        }
    }

    private static final class Listed extends Runs {
        private final long[] offsets;

        /** The position of each entry, and then the end. */
        private final long[] positions;

        /** Null for an entry that is one run. */
        private final @Nullable Runs[] parts;

        Listed(long start, Runs totals, long[] offsets, long[] positions, @Nullable Runs[] parts) {
            super(start, totals.bytes, totals.pieces, totals.dip, totals.reach, totals.ascending);
            this.offsets = offsets;
            this.positions = positions;
            this.parts = parts;
        }

        Listed(Builder all) {
            super(
                    all.start,
                    all.positions[all.count],
                    all.pieces,
                    all.start - all.low,
                    all.high - all.low,
                    all.ascending);
            this.offsets = Arrays.copyOf(all.offsets, all.count);
            this.positions = Arrays.copyOf(all.positions, all.count + 1);
            this.parts = Arrays.copyOf(all.parts, all.count);
        }

        boolean isFlat() {
            return pieces == offsets.length;
        }

        @Override
        void visit(long first, long at, long from, long to, Visitor visitor) {
            int found = from == 0 ? 0 : Arrays.binarySearch(positions, from);
            for (int i = found >= 0 ? found : -found - 2; positions[i] < to; i++) {
                long position = positions[i];
                long skip = Math.max(from - position, 0);
                long end = Math.min(to, positions[i + 1]) - position;
                Runs part = parts[i];
                if (part == null) {
                    visitor.run(first + offsets[i] + skip, at + position + skip, end - skip);
                } else {
                    part.visit(first + offsets[i], at + position, skip, end, visitor);
                }
            }
        }

        void visitAcross(long first, long stride, long at, long copies, Visitor visitor) {
            for (int i = 0; i < offsets.length; i++) {
                visitor.runs(
                        first + offsets[i], stride, at + positions[i], bytes, positions[i + 1] - positions[i], copies);
            }
        }

        @Override
        Layout<Byte> layout() {
            Layout<Byte> single = Layout.of(ElementType.BYTE);
            return Layout.struct(IntStream.range(0, offsets.length)
                    .mapToObj(i -> {
                        Runs part = parts[i];
                        return part == null
                                ? new Layout.Field(offsets[i], positions[i + 1] - positions[i], single)
                                : new Layout.Field(offsets[i], 1, part.layout());
                    })
                    .toList());
        }

        @Override
        Runs startingAt(long offset) {
            return new Listed(offset, this, offsets, positions, parts);
        }
    }

    /** Lists runs one after the other. */
    static final class Builder {
        private final long[] offsets;
        private final long[] positions;
        private final @Nullable Runs[] parts;
        private int count;
        private long start;
        private long pieces;
        private long low = Long.MAX_VALUE;
        private long high = Long.MIN_VALUE;
        private boolean ascending = true;

        Builder(int most) {
            offsets = new long[most];
            positions = new long[most + 1];
            parts = new Runs[most];
        }

        /** Adds runs that are not empty, whose shape has its origin at {@code origin}. */
        void add(long origin, Runs runs) {
            long first = origin + runs.start;
            start = count == 0 ? first : start;
            ascending &= runs.ascending && first >= high;
            low = Math.min(low, first - runs.dip);
            high = Math.max(high, first - runs.dip + runs.reach);
            int last = count - 1;
            if (runs instanceof Single
                    && last >= 0
                    && parts[last] == null
                    && offsets[last] + positions[count] - positions[last] == first - start) {
                positions[count] += runs.bytes;
                return;
            }
            pieces += runs.pieces;
            offsets[count] = first - start;
            parts[count] = runs instanceof Single ? null : runs;
            positions[count + 1] = positions[count] + runs.bytes;
            count++;
        }

        Runs build() {
            if (count > 1) {
                return new Listed(this);
            }
            Runs only = parts[0];
            return only == null ? new Single(start, positions[1]) : only.startingAt(start);
        }
    }
}
