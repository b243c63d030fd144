package org.backplane.memory.spi;

/**
 * What MPI derives from a type map (section 4.1.6). An overflow throws {@link ArithmeticException}.
 *
 * @param size the bytes of the elements, which lie from {@code low} up to {@code high} if there are any
 * @param marked whether a part was resized; its marks are then the bounds, wherever the elements are
 */
record Bounds(long size, long low, long high, int alignment, boolean marked, long lowMark, long highMark) {
    static final Bounds NONE = new Bounds(0, 0, 0, 1, false, 0, 0);

    long lowerBound() {
        return marked ? lowMark : low;
    }

    long extent() {
        return marked ? Math.subtractExact(highMark, lowMark) : Math.addExact(trueExtent(), alignment - 1) & -alignment;
    }

    long trueExtent() {
        return Math.subtractExact(high, low);
    }

    Bounds resized(long lowerBound, long extent) {
        return new Bounds(size, low, high, alignment, true, lowerBound, Math.addExact(lowerBound, extent));
    }

    /** The bounds of {@code count} copies, the first at {@code offset}. */
    Bounds repeated(long offset, long count, long stride) {
        if (count < 0) {
            throw new IllegalArgumentException("a layout has the count or length " + count + "; use 0 or more");
        }
        if (count == 0) {
            return NONE;
        }
        long last = Math.addExact(offset, Math.multiplyExact(count - 1, stride));
        long least = Math.min(offset, last);
        long most = Math.max(offset, last);
        return new Bounds(
                Math.multiplyExact(size, count),
                size == 0 ? 0 : Math.addExact(low, least),
                size == 0 ? 0 : Math.addExact(high, most),
                alignment,
                marked,
                marked ? Math.addExact(lowMark, least) : 0,
                marked ? Math.addExact(highMark, most) : 0);
    }

    Bounds and(Bounds other) {
        Bounds data = size == 0 ? other : this;
        Bounds moreData = other.size == 0 ? this : other;
        Bounds marks = marked ? this : other;
        Bounds moreMarks = other.marked ? other : this;
        return new Bounds(
                Math.addExact(size, other.size),
                Math.min(data.low, moreData.low),
                Math.max(data.high, moreData.high),
                Math.max(alignment, other.alignment),
                marked || other.marked,
                Math.min(marks.lowMark, moreMarks.lowMark),
                Math.max(marks.highMark, moreMarks.highMark));
    }
}
