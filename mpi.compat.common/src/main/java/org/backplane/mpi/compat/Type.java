package org.backplane.mpi.compat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Shape;
import org.backplane.mpi.Complex;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Status;
import org.jspecify.annotations.Nullable;

/** An immutable datatype. An <em>item</em> is one copy of its layout, and is what the two APIs count. */
public final class Type {
    /** What counting gives for bytes that end within an item or an element. */
    public static final int PARTIAL = -1;

    private final Layout<?> layout;
    private final ElementType<?> element;
    private final ElementType<?> item;
    private final int unit;
    private final int hash;

    private Type(Layout<?> layout, ElementType<?> element) {
        this.layout = layout;
        this.element = element;
        this.unit = payload(element);
        this.hash = layout.hashCode();
        long bytes = layout.size();
        this.item = bytes <= element.bytes() || bytes > Integer.MAX_VALUE
                ? element
                : new Item((int) bytes, element.alignment());
    }

    public static Type of(ElementType<?> element) {
        return new Type(Layout.of(element), element);
    }

    /** Blocks of other types, at offsets in bytes. If those have one element type, so has the result. */
    public static Type struct(int[] lengths, long[] offsets, List<Type> types) {
        if (lengths.length != types.size() || offsets.length != types.size()) {
            throw Refusal.of(ErrorClass.ARGUMENT, "a struct needs one length and one displacement for each type");
        }

        Layout<?> layout = Layout.struct(IntStream.range(0, lengths.length)
                .mapToObj(i -> new Layout.Field(offsets[i], lengths[i], types.get(i).layout))
                .toList());
        boolean uniform = types.stream().map(Type::element).distinct().count() == 1;
        return new Type(layout, uniform ? types.get(0).element : ElementType.BYTE);
    }

    public static long[] longs(int[] values, long scale) {
        long[] scaled = new long[values.length];
        Arrays.setAll(scaled, i -> values[i] * scale);
        return scaled;
    }

    public Type derive(UnaryOperator<Layout<?>> change) {
        return new Type(change.apply(layout), element);
    }

    public Layout<?> layout() {
        return layout;
    }

    /** The type of the spans that this gives. */
    public ElementType<?> element() {
        return element;
    }

    /** The bytes of one item in a message. */
    public long size() {
        return perItem() * unit;
    }

    /** The bytes of the message that a span of this type has received. */
    public long bytes(Status status) {
        return status.count() * unit;
    }

    /** The items in a message, or {@link #PARTIAL}. */
    public long items(long bytes) {
        long size = size();
        if (size == 0) {
            return 0;
        }
        return bytes % size == 0 ? bytes / size : PARTIAL;
    }

    /** The basic elements in a message, or {@link #PARTIAL}. */
    public long elements(long bytes) {
        long size = size();
        if (size == 0) {
            return 0;
        }

        long rest = bytes % size;
        long more = element.equals(layout.type()) && unit != element.bytes()
                ? partsIn(rest)
                : elementsIn(layout.shape(), rest);
        return more < 0 ? PARTIAL : bytes / size * elementsIn(layout.shape(), layout.size()) + more;
    }

    /** The length of the shortest message that has some basic elements. */
    public long bytesOf(long elements) {
        long each = elementsIn(layout.shape(), layout.size());
        if (each == 0) {
            return 0;
        }

        long bytes = elements / each * size();
        while (elements(bytes) < elements) {
            bytes++;
        }
        return bytes;
    }

    /** Views items of an array or a buffer, from an offset in bytes. */
    public Span<Object> span(@Nullable Object buffer, long offset, long count) {
        return Spans.of(buffer, offset, count, this);
    }

    /** Copies items to a position of some bytes, and returns the position after them. */
    public int pack(Object buffer, long offset, int count, Object packed, int position) {
        Span<Object> items = span(buffer, offset, count);
        items.copyTo(packedAt(packed, position, items));
        return position + (int) items.bytes();
    }

    /** The reverse of {@link #pack}. */
    public int unpack(Object packed, int position, Object buffer, long offset, int count) {
        Span<Object> items = span(buffer, offset, count);
        packedAt(packed, position, items).copyTo(items);
        return position + (int) items.bytes();
    }

    public int packedSize(int count) {
        return Math.toIntExact(layout.contiguous(count).size());
    }

    /** Whether items follow one another from the origin, with no gap. */
    boolean isSolid() {
        return layout.shape().isDense() && layout.trueLowerBound() == 0 && layout.extent() == layout.size();
    }

    long perItem() {
        return layout.size() / element.bytes();
    }

    /** An element type that is one whole item, so that no library cuts an item in two. */
    ElementType<?> item() {
        return item;
    }

    int hash() {
        return hash;
    }

    private Span<Object> packedAt(Object packed, int position, Span<Object> items) {
        return Spans.as(Spans.whole(packed).slice(position, items.bytes()), element);
    }

    private long partsIn(long bytes) {
        return bytes % unit == 0 ? bytes / unit * 2 : PARTIAL;
    }

    /** Counts in the first bytes of a shape. It is negative if they end within an element. */
    private static long elementsIn(Shape shape, long bytes) {
        if (bytes == 0) {
            return 0;
        }
        if (shape instanceof Shape.Element leaf) {
            int parts = isPair(leaf.type()) ? 2 : 1;
            return bytes == leaf.size() ? parts : Long.MIN_VALUE;
        }
        if (shape instanceof Shape.Resized resized) {
            return elementsIn(resized.part(), bytes);
        }
        if (shape instanceof Shape.Repeat repeat) {
            return elementsInCopies(repeat.part(), bytes);
        }

        Shape.Listing listing = (Shape.Listing) shape;
        long elements = 0;
        long left = bytes;
        for (int block = 0; left > 0; block++) {
            long here =
                    Math.min(left, listing.length(block) * listing.part(block).size());
            elements += here == 0 ? 0 : elementsInCopies(listing.part(block), here);
            left -= here;
        }
        return elements;
    }

    private static long elementsInCopies(Shape part, long bytes) {
        return bytes / part.size() * elementsIn(part, part.size()) + elementsIn(part, bytes % part.size());
    }

    private static boolean isPair(ElementType<?> type) {
        return type.primitive() == null && !type.equals(Complex.FLOAT) && !type.equals(Complex.DOUBLE);
    }

    /** A message leaves out the padding of a value with an index. */
    private static int payload(ElementType<?> type) {
        if (type.equals(Indexed.SHORT)) {
            return Short.BYTES + Integer.BYTES;
        }
        return type.equals(Indexed.LONG) || type.equals(Indexed.DOUBLE) ? Long.BYTES + Integer.BYTES : type.bytes();
    }

    private static final class Item extends ElementType<byte[]> {
        Item(int bytes, int alignment) {
            super(bytes + "-byte item", bytes, alignment);
        }

        @Override
        protected byte[] read(ByteBuffer element) {
            byte[] value = new byte[bytes()];
            element.get(0, value);
            return value;
        }

        @Override
        protected void write(byte[] value, ByteBuffer element) {
            element.put(0, value);
        }
    }
}
