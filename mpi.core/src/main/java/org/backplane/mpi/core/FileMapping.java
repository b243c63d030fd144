package org.backplane.mpi.core;

import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Shape;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileView;
import org.backplane.mpi.spi.Failure;

/** A view that has been checked. An index counts the bytes that it sees, and an offset all those of the file. */
final class FileMapping {
    /** Libraries list every run of a view, and crash if they have no memory for that. */
    private static final long MOST_RUNS = 1 << 26;

    private static final long LARGEST_UNIT = 1 << 20;

    /** Leaves room for the sums that libraries form unchecked. */
    private static final long LAST_OFFSET = 1L << 61;

    final FileView view;
    final long unit;

    /** The offset of the first byte. */
    final long start;

    /** The layout from {@link #start}, in the plain form that a provider takes. */
    final Layout<Byte> tile;

    private final Shape shape;

    FileMapping(FileView view) {
        this.view = view;
        this.unit = view.unit().size();
        this.shape = view.layout().shape();
        checkView();
        this.start = view.displacement() + shape.trueLowerBound();
        try {
            this.tile = shape.size() == 0 || shape.size() == shape.extent()
                    ? Layout.of(ElementType.BYTE)
                    : shape.bytes().resized(0, shape.extent());
        } catch (IllegalArgumentException tooDeep) {
            throw new Failure(ErrorClass.TYPE, String.valueOf(tooDeep.getMessage()), tooDeep);
        }
    }

    boolean isExternal() {
        return switch (view.representation()) {
            case NATIVE, INTERNAL -> false;
            case EXTERNAL32 -> true;
        };
    }

    /** Refuses a span that does not suit the view. */
    void check(Span<?> data) {
        ElementType<?> type = view.layout().type();
        if (!type.equals(ElementType.BYTE) && !type.equals(data.type())) {
            throw Checks.span(ErrorClass.TYPE, "data", data, "must have the type of the view, which is " + type);
        }
        if (data.bytes() % unit != 0) {
            throw Checks.span(ErrorClass.COUNT, "data", data, "is not whole units of the view, of " + unit + " bytes");
        }
        if (isExternal()) {
            External32.check(data.type());
        }
    }

    /** The fewest bytes that are both whole units and whole elements of a span. */
    long grain(Span<?> data) {
        long grain = unit;
        while (grain % data.type().bytes() != 0) {
            grain += unit;
        }
        return grain;
    }

    /** The index of a position at which some bytes are to be accessed. */
    long indexOf(long position, long bytes) {
        if (position < 0 || position > (LAST_OFFSET - bytes) / unit) {
            throw outOfRange(position);
        }
        long end = position * unit + bytes;
        if (shape.size() > 0 && end / shape.size() > (LAST_OFFSET - start) / shape.extent()) {
            throw outOfRange(position);
        }
        return position * unit;
    }

    void requireElements() {
        if (shape.size() == 0) {
            throw new Failure(ErrorClass.ARGUMENT, "this rank's view is empty; give it a layout that has elements");
        }
    }

    /** The offset of an index that {@link #indexOf} allows, in a view that has elements. */
    long offsetOf(long index) {
        return view.displacement() + index / shape.size() * shape.extent() + shape.offsetOf(index % shape.size());
    }

    /** The number of the view's bytes that lie before an offset. */
    long countBefore(long offset) {
        if (offset <= start || shape.size() == 0) {
            return 0;
        }
        if (shape.size() == shape.extent()) {
            return offset - start;
        }
        long limit = (offset - start) % shape.extent() + shape.trueLowerBound();
        long low = 0;
        for (long high = shape.size(); low < high; ) {
            long middle = (low + high) >>> 1;
            if (shape.offsetOf(middle) < limit) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return (offset - start) / shape.extent() * shape.size() + low;
    }

    /** The first position that does not begin within a file of some size. */
    long end(long size) {
        return (countBefore(size) + unit - 1) / unit;
    }

    private void checkView() {
        Layout<?> layout = view.layout();
        long displacement = view.displacement();
        if (displacement < 0 || displacement > LAST_OFFSET / 2) {
            throw new Failure(
                    ErrorClass.ARGUMENT,
                    "the view's displacement is " + displacement + "; use 0 to " + LAST_OFFSET / 2);
        }
        require(unit > 0 && unit <= LARGEST_UNIT, "a unit of 1 to " + LARGEST_UNIT + " bytes");
        require(
                layout.type().equals(view.unit().type()) && layout.size() % unit == 0,
                "a layout that is made of its unit, which is " + view.unit());
        if (layout.size() > 0) {
            require(layout.trueLowerBound() >= 0, "a layout without negative offsets");
            require(shape.isAscending(), "a layout whose elements are in rising order and do not overlap");
            require(layout.extent() >= layout.trueExtent(), "a layout whose extent covers its elements");
            require(Math.max(layout.extent(), layout.trueLowerBound()) <= LAST_OFFSET / 2, "a shorter layout");
            require(
                    shape.pieces() <= MOST_RUNS,
                    "a layout of at most " + MOST_RUNS + " runs; describe one period, since a view repeats it");
        }
        if (isExternal()) {
            External32.check(view.unit().shape());
        }
    }

    private void require(boolean holds, String need) {
        if (!holds) {
            throw new Failure(ErrorClass.TYPE, "the view has " + view.layout() + ", but needs " + need);
        }
    }

    private static Failure outOfRange(long position) {
        return new Failure(
                ErrorClass.ARGUMENT,
                "position " + position + " is out of range; use 0 or more, and stay within 2^61 bytes of the file");
    }
}
