package org.backplane.memory.spi;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.jspecify.annotations.Nullable;

/**
 * How a layout was built: an immutable tree whose leaves are elements. Every distance is in bytes, and the queries are
 * those of the layout. A constructor throws {@link ArithmeticException} if one of them would overflow.
 */
public abstract sealed class Shape {
    /** The most levels of a tree. Libraries walk one by recursion, on the stack of a Java thread. */
    public static final int DEEPEST = 128;

    private final Bounds bounds;
    private final long extent;
    private final long trueExtent;
    private final int depth;
    private final int hash;
    private volatile @Nullable Runs runs;

    private Shape(Bounds bounds, int below, int hash) {
        if (below >= DEEPEST) {
            throw new IllegalArgumentException(
                    "the layout is nested more than " + DEEPEST + " levels deep; list its parts in one struct instead");
        }
        this.bounds = bounds;
        this.extent = bounds.extent();
        this.trueExtent = bounds.trueExtent();
        this.depth = below + 1;
        this.hash = hash;
    }

    public final long size() {
        return bounds.size();
    }

    public final long lowerBound() {
        return bounds.lowerBound();
    }

    public final long extent() {
        return extent;
    }

    public final long trueLowerBound() {
        return bounds.low();
    }

    public final long trueExtent() {
        return trueExtent;
    }

    /** The strictest alignment of any element. */
    public final int alignment() {
        return bounds.alignment();
    }

    /** Whether each element lies after the one before it. */
    public final boolean isAscending() {
        return runs().ascending;
    }

    /** Whether the elements follow each other without a gap. */
    public final boolean isDense() {
        return runs() instanceof Runs.Single;
    }

    /** The offset of a byte, given how many come before it in the order of the elements. */
    public final long offsetOf(long index) {
        Objects.checkIndex(index, size());
        Runs all = runs();
        if (all instanceof Runs.Single) {
            return all.start + index;
        }
        long[] found = {0};
        all.visit(all.start, 0, index, index + 1, (offset, at, bytes) -> found[0] = offset);
        return found[0];
    }

    /** The same bytes in the same order, with the first at the origin, and with no types and no resized parts. */
    public final Layout<Byte> bytes() {
        return runs().layout();
    }

    /** The number of runs of adjacent bytes, or somewhat more. */
    public final long pieces() {
        return runs().pieces;
    }

    /** Tells of each run of bytes that lie side by side, in any order. */
    public final void forEachRun(RunAction action) {
        Runs all = runs();
        all.visit(all.start, 0, 0, size(), action::accept);
    }

    @Override
    public final boolean equals(Object other) {
        return this == other || (other instanceof Shape shape && hash == shape.hash && isBuiltAs(shape));
    }

    @Override
    public final int hashCode() {
        return hash;
    }

    final Runs runs() {
        Runs known = runs;
        if (known == null) {
            known = size() == 0 ? new Runs.Single(0, 0) : findRuns();
            runs = known;
        }
        return known;
    }

    abstract Runs findRuns();

    abstract boolean isBuiltAs(Shape other);

    /** One element at the origin. */
    public static final class Element extends Shape {
        private final ElementType<?> type;

        public Element(ElementType<?> type) {
            super(new Bounds(type.bytes(), 0, type.bytes(), type.alignment(), false, 0, 0), 0, type.hashCode());
            this.type = type;
        }

        public ElementType<?> type() {
            return type;
        }

        @Override
        Runs findRuns() {
            return new Runs.Single(0, type.bytes());
        }

        @Override
        boolean isBuiltAs(Shape other) {
            return other instanceof Element element && type == element.type;
        }
    }

    /** Copies of a part at equal distances, the first at the origin. */
    public static final class Repeat extends Shape {
        private final long count;
        private final long stride;
        private final Shape part;

        public Repeat(long count, long stride, Shape part) {
            super(part.bounds.repeated(0, count, stride), part.depth, Objects.hash(count, stride, part));
            this.count = count;
            this.stride = stride;
            this.part = part;
        }

        public long count() {
            return count;
        }

        public long stride() {
            return stride;
        }

        public Shape part() {
            return part;
        }

        @Override
        Runs findRuns() {
            return part.runs().repeated(count, stride);
        }

        @Override
        boolean isBuiltAs(Shape other) {
            return other instanceof Repeat that
                    && count == that.count
                    && stride == that.stride
                    && part.equals(that.part);
        }
    }

    /** Blocks, each of which is some copies of a part, one extent of that apart, from an offset. */
    public static final class Listing extends Shape {
        private final long[] lengths;
        private final long[] offsets;
        private final Shape[] parts;

        /** Each argument has one entry for each block. */
        public Listing(long[] lengths, long[] offsets, List<Shape> parts) {
            this(lengths.clone(), offsets.clone(), parts.toArray(new Shape[0]));
        }

        private Listing(long[] lengths, long[] offsets, Shape[] parts) {
            super(
                    bounds(lengths, offsets, parts),
                    Arrays.stream(parts).mapToInt(part -> part.depth).max().orElse(0),
                    Objects.hash(Arrays.hashCode(lengths), Arrays.hashCode(offsets), Arrays.hashCode(parts)));
            this.lengths = lengths;
            this.offsets = offsets;
            this.parts = parts;
        }

        public int blocks() {
            return parts.length;
        }

        public long length(int block) {
            return lengths[block];
        }

        public long offset(int block) {
            return offsets[block];
        }

        public Shape part(int block) {
            return parts[block];
        }

        @Override
        Runs findRuns() {
            Runs.Builder all = new Runs.Builder(parts.length);
            for (int i = 0; i < parts.length; i++) {
                if (lengths[i] > 0 && parts[i].size() > 0) {
                    all.add(offsets[i], parts[i].runs().repeated(lengths[i], parts[i].extent()));
                }
            }
            return all.build();
        }

        @Override
        boolean isBuiltAs(Shape other) {
            return other instanceof Listing that
                    && Arrays.equals(lengths, that.lengths)
                    && Arrays.equals(offsets, that.offsets)
                    && Arrays.equals(parts, that.parts);
        }

        private static Bounds bounds(long[] lengths, long[] offsets, Shape[] parts) {
            Bounds all = Bounds.NONE;
            for (int i = 0; i < parts.length; i++) {
                all = all.and(parts[i].bounds.repeated(offsets[i], lengths[i], parts[i].extent()));
            }
            return all;
        }
    }

    /** A part with other bounds. */
    public static final class Resized extends Shape {
        private final Shape part;

        public Resized(long lowerBound, long extent, Shape part) {
            super(part.bounds.resized(lowerBound, extent), part.depth, Objects.hash(part, lowerBound, extent));
            this.part = part;
        }

        public Shape part() {
            return part;
        }

        @Override
        Runs findRuns() {
            return part.runs();
        }

        @Override
        boolean isBuiltAs(Shape other) {
            return other instanceof Resized that
                    && lowerBound() == that.lowerBound()
                    && extent() == that.extent()
                    && part.equals(that.part);
        }
    }

    /** Hears of a run: its offset from the origin, where it comes when all are packed, and its length. */
    @FunctionalInterface
    public interface RunAction {
        void accept(long offset, long packed, long bytes);
    }
}
