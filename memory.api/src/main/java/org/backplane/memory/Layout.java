package org.backplane.memory;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.backplane.memory.spi.Shape;

/**
 * Where some elements lie, counted from an origin, and in which order: what MPI calls a derived datatype.
 * {@link Span#select} applies a layout to memory.
 *
 * <p>A layout is an immutable value, with nothing to commit or close. It takes memory in proportion to its description,
 * however many elements it has. Layouts that were built in the same way are equal.
 *
 * <p>Each method that derives a layout places copies of this one, and the copies of a block are one {@link #extent()}
 * apart. Strides and offsets may be negative. All throw {@link IllegalArgumentException} for a negative count, for a
 * size or a bound that a {@code long} cannot hold, and for more than {@value Shape#DEEPEST} levels of nesting.
 *
 * @param <T> the Java class of one element's value
 */
public final class Layout<T> {
    private final ElementType<T> type;
    private final Shape shape;

    private Layout(ElementType<T> type, Shape shape) {
        this.type = type;
        this.shape = shape;
    }

    /** Which index of an array with several dimensions changes fastest in memory. */
    public enum Order {
        /** The last, as in C. */
        ROW_MAJOR,
        /** The first, as in Fortran. */
        COLUMN_MAJOR
    }

    /** A member of a {@linkplain #struct struct}: {@code count} copies of a layout, from an offset in bytes. */
    public record Field(long offset, long count, Layout<?> layout) {
        /** A member that is one element. */
        public Field(long offset, ElementType<?> type) {
            this(offset, 1, of(type));
        }
    }

    /** One element at the origin. */
    public static <T> Layout<T> of(ElementType<T> type) {
        return new Layout<>(type, new Shape.Element(type));
    }

    /** Fields of any types. Its elements are their bytes, in the order given and without the gaps between them. */
    public static Layout<Byte> struct(Field... fields) {
        return struct(List.of(fields));
    }

    /** As {@link #struct(Field...)}. */
    public static Layout<Byte> struct(List<Field> fields) {
        List<Field> all = List.copyOf(fields);
        return make(
                ElementType.BYTE,
                () -> new Shape.Listing(
                        all.stream().mapToLong(Field::count).toArray(),
                        all.stream().mapToLong(Field::offset).toArray(),
                        all.stream().map(field -> field.layout().shape).toList()));
    }

    /** One block of {@code count} copies. */
    public Layout<T> contiguous(long count) {
        return make(type, () -> block(count));
    }

    /** {@code count} blocks of {@code length} copies, which start {@code stride} extents apart. */
    public Layout<T> vector(long count, long length, long stride) {
        return make(type, () -> new Shape.Repeat(count, Math.multiplyExact(stride, extent()), block(length)));
    }

    /** As {@link #vector}, with the stride in bytes. */
    public Layout<T> vectorInBytes(long count, long length, long stride) {
        return make(type, () -> new Shape.Repeat(count, stride, block(length)));
    }

    /**
     * For each index, a block of {@code lengths[i]} copies, which starts {@code offsets[i]} extents from the origin.
     */
    public Layout<T> indexed(long[] lengths, long[] offsets) {
        return listing(lengths, offsets, extent());
    }

    /** As {@link #indexed(long[], long[])}, with blocks of one length. */
    public Layout<T> indexed(long length, long[] offsets) {
        long[] lengths = new long[offsets.length];
        Arrays.fill(lengths, length);
        return indexed(lengths, offsets);
    }

    /** As {@link #indexed(long[], long[])}, with the offsets in bytes. */
    public Layout<T> indexedInBytes(long[] lengths, long[] offsets) {
        return listing(lengths, offsets, 1);
    }

    /** The same elements and bounds, {@code bytes} further on. It brings negative offsets into a span. */
    public Layout<T> shifted(long bytes) {
        return indexedInBytes(new long[] {1}, new long[] {bytes});
    }

    /**
     * A box in an array of copies. The bounds are those of the whole array.
     *
     * @param sizes the array's length in each dimension
     * @param lengths the box's length in each
     * @param starts the indices of the box's first corner
     * @throws IllegalArgumentException if the box does not lie in the array
     */
    public Layout<T> subarray(long[] sizes, long[] lengths, long[] starts, Order order) {
        int rank = sizes.length;
        if (rank == 0 || lengths.length != rank || starts.length != rank) {
            throw new IllegalArgumentException("a subarray has " + rank + " sizes, " + lengths.length + " lengths and "
                    + starts.length + " starts; give one of each for every dimension, of which it needs one or more");
        }
        boolean lastIsFastest = switch (order) {
            case ROW_MAJOR -> true;
            case COLUMN_MAJOR -> false;
        };
        return make(type, () -> {
            Shape box = shape;
            long stride = extent();
            long corner = 0;
            for (int i = 0; i < rank; i++) {
                int axis = lastIsFastest ? rank - 1 - i : i;
                requireWithin(axis, sizes[axis], lengths[axis], starts[axis]);
                box = new Shape.Repeat(lengths[axis], stride, box);
                corner = Math.addExact(corner, Math.multiplyExact(starts[axis], stride));
                stride = Math.multiplyExact(stride, sizes[axis]);
            }
            return new Shape.Resized(0, stride, new Shape.Listing(new long[] {1}, new long[] {corner}, List.of(box)));
        });
    }

    /** The same elements with other bounds, in bytes. Those decide where the next copy goes. */
    public Layout<T> resized(long lowerBound, long extent) {
        return make(type, () -> new Shape.Resized(lowerBound, extent, shape));
    }

    /** The type of the elements, which for a struct is {@link ElementType#BYTE}. */
    public ElementType<T> type() {
        return type;
    }

    /** The number of elements. */
    public long count() {
        return size() / type.bytes();
    }

    /** The bytes of all elements, without the gaps between them. */
    public long size() {
        return shape.size();
    }

    /** The offset in bytes at which the extent begins: that of the lowest element, unless a part was resized. */
    public long lowerBound() {
        return shape.lowerBound();
    }

    /**
     * The distance in bytes from one copy to the next. Unless a part was resized, it is the true extent, padded as in C
     * to a multiple of the strictest alignment among the elements (MPI 3.1, section 4.1.6).
     */
    public long extent() {
        return shape.extent();
    }

    /** The offset of the lowest byte of any element, or 0 if there is none. */
    public long trueLowerBound() {
        return shape.trueLowerBound();
    }

    /** The number of bytes from the lowest of any element to the highest. */
    public long trueExtent() {
        return shape.trueExtent();
    }

    /** For providers: how the layout was built. */
    public Shape shape() {
        return shape;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Layout<?> layout && type == layout.type && shape.equals(layout.shape);
    }

    @Override
    public int hashCode() {
        return shape.hashCode();
    }

    /** Describes the layout, as in {@code a layout of 4 double elements in bytes 0 to 104}. */
    @Override
    public String toString() {
        return "a layout of " + count() + " " + type + (count() == 1 ? " element" : " elements") + " in bytes "
                + trueLowerBound() + " to " + (trueLowerBound() + trueExtent());
    }

    private Shape block(long length) {
        return length == 1 ? shape : new Shape.Repeat(length, extent(), shape);
    }

    private Layout<T> listing(long[] lengths, long[] offsets, long scale) {
        if (lengths.length != offsets.length) {
            throw new IllegalArgumentException("a layout has " + lengths.length + " lengths but " + offsets.length
                    + " offsets; give one of each for every block");
        }
        return make(
                type,
                () -> new Shape.Listing(
                        lengths,
                        Arrays.stream(offsets)
                                .map(offset -> Math.multiplyExact(offset, scale))
                                .toArray(),
                        Collections.nCopies(offsets.length, shape)));
    }

    private static void requireWithin(int axis, long size, long length, long start) {
        if (size < 0 || length < 0 || start < 0 || length > size - start) {
            throw new IllegalArgumentException("a subarray of length " + length + " from index " + start
                    + " does not lie in dimension " + axis + ", whose size is " + size);
        }
    }

    private static <T> Layout<T> make(ElementType<T> type, Supplier<Shape> shape) {
        try {
            return new Layout<>(type, shape.get());
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException(
                    "the layout's size or bounds overflow 64 bits; check its counts, strides and offsets", e);
        }
    }
}
