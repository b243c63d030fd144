package org.backplane.memory;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import org.backplane.memory.spi.ArrayMemory;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.NativeMemory;
import org.backplane.memory.spi.Primitive;
import org.backplane.memory.spi.SelectedMemory;
import org.backplane.memory.spi.Shape;

/**
 * A run of elements of one type, in a Java array, an NIO buffer, an {@link Allocation} or a GPU's memory. Every
 * operation that moves data takes a span, so each works on all of these, and on any {@linkplain #slice slice} of them.
 *
 * <p>A span is an immutable view: it copies nothing, is cheap to make, and can be shared between threads. Its elements
 * are no more thread-safe than an array's. Once its memory is closed, access throws {@link IllegalStateException}.
 *
 * @param <T> the Java class of one element's value, such as {@code Double} for a {@code double[]}
 */
public final class Span<T> {
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

    private final Memory memory;
    private final long offset;
    private final long count;
    private final long bytes;
    private final long address;
    private final ElementType<T> type;
    private final boolean readOnly;

    /** Whether the bytes come from a buffer whose order is not the machine's. */
    private final boolean swapped;

    private Span(Memory memory, long offset, long count, ElementType<T> type, boolean readOnly, boolean swapped) {
        if (swapped && type.bytes() > 1) {
            throw misread(type.toString());
        }
        this.swapped = swapped;
        this.memory = memory;
        this.offset = offset;
        this.count = count;
        this.bytes = count * type.bytes();
        this.type = type;
        this.readOnly = readOnly;
        this.address = memory instanceof NativeMemory fixed
                ? addressIn(fixed.address())
                : memory instanceof BufferMemory buffer ? addressIn(buffer.knownAddress()) : 0;
    }

    /** Views a whole array. */
    public static Span<Boolean> of(boolean[] array) {
        return of(new ArrayMemory(array, Primitive.BOOLEAN, array.length), ElementType.BOOLEAN);
    }

    /** Views a whole array. */
    public static Span<Byte> of(byte[] array) {
        return of(new ArrayMemory(array, Primitive.BYTE, array.length), ElementType.BYTE);
    }

    /** Views a whole array. */
    public static Span<Character> of(char[] array) {
        return of(new ArrayMemory(array, Primitive.CHAR, array.length), ElementType.CHAR);
    }

    /** Views a whole array. */
    public static Span<Short> of(short[] array) {
        return of(new ArrayMemory(array, Primitive.SHORT, array.length), ElementType.SHORT);
    }

    /** Views a whole array. */
    public static Span<Integer> of(int[] array) {
        return of(new ArrayMemory(array, Primitive.INT, array.length), ElementType.INT);
    }

    /** Views a whole array. */
    public static Span<Long> of(long[] array) {
        return of(new ArrayMemory(array, Primitive.LONG, array.length), ElementType.LONG);
    }

    /** Views a whole array. */
    public static Span<Float> of(float[] array) {
        return of(new ArrayMemory(array, Primitive.FLOAT, array.length), ElementType.FLOAT);
    }

    /** Views a whole array. */
    public static Span<Double> of(double[] array) {
        return of(new ArrayMemory(array, Primitive.DOUBLE, array.length), ElementType.DOUBLE);
    }

    /**
     * Views the bytes from a buffer's position to its limit, direct or not. Later changes of position or limit do not
     * move the span, and no operation on the span changes them. A read-only buffer gives a read-only span.
     */
    public static Span<Byte> of(ByteBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.BYTE, Primitive.BYTE);
    }

    /** As {@link #of(ByteBuffer)}, for a buffer in native byte order. */
    public static Span<Character> of(CharBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.CHAR, Primitive.CHAR);
    }

    /** As {@link #of(ByteBuffer)}, for a buffer in native byte order. */
    public static Span<Short> of(ShortBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.SHORT, Primitive.SHORT);
    }

    /** As {@link #of(ByteBuffer)}, for a buffer in native byte order. */
    public static Span<Integer> of(IntBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.INT, Primitive.INT);
    }

    /** As {@link #of(ByteBuffer)}, for a buffer in native byte order. */
    public static Span<Long> of(LongBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.LONG, Primitive.LONG);
    }

    /** As {@link #of(ByteBuffer)}, for a buffer in native byte order. */
    public static Span<Float> of(FloatBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.FLOAT, Primitive.FLOAT);
    }

    /** As {@link #of(ByteBuffer)}, for a buffer in native byte order. */
    public static Span<Double> of(DoubleBuffer buffer) {
        return of(buffer, buffer.order(), ElementType.DOUBLE, Primitive.DOUBLE);
    }

    private static <T> Span<T> of(Buffer buffer, ByteOrder order, ElementType<T> type, Primitive unit) {
        int skipped = buffer.hasArray() ? buffer.arrayOffset() : 0;
        Memory memory = buffer.hasArray()
                ? new ArrayMemory(buffer.array(), unit, skipped + buffer.limit())
                : new BufferMemory(buffer, unit);
        long start = (long) (skipped + buffer.position()) * unit.bytes();
        return new Span<>(
                memory, start, buffer.remaining(), type, buffer.isReadOnly(), order != ByteOrder.nativeOrder());
    }

    /** For providers: views the whole of some memory. */
    public static <T> Span<T> of(Memory memory, ElementType<T> type) {
        return new Span<>(memory, 0, elements(memory, memory.bytes(), type), type, false, false);
    }

    /**
     * Makes zeroed elements on the Java heap. An {@link Allocator} gives native memory, of any size.
     *
     * @throws IllegalArgumentException if the count is negative or needs more than one array holds
     */
    public static <T> Span<T> allocate(ElementType<T> type, long count) {
        Primitive unit = type.primitive() == null ? Primitive.BYTE : type.primitive();
        int units = type.bytes() / unit.bytes();
        if (count < 0 || count > LONGEST_ARRAY / units) {
            throw new IllegalArgumentException("cannot allocate " + count + " elements of " + type
                    + " on the heap; the count must be 0 to " + LONGEST_ARRAY / units + ", or use an Allocator");
        }
        int length = (int) count * units;
        return of(new ArrayMemory(unit.newArray(length), unit, length), type);
    }

    public ElementType<T> type() {
        return type;
    }

    /** The number of elements. */
    public long count() {
        return count;
    }

    /** The size in bytes. */
    public long bytes() {
        return bytes;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    /**
     * Views {@code length} elements, from the one at {@code start}.
     *
     * @throws IndexOutOfBoundsException if they are not all in this span
     */
    public Span<T> slice(long start, long length) {
        if (start < 0 || length < 0 || length > count - start) {
            throw new IndexOutOfBoundsException(
                    "a slice of " + length + " elements from index " + start + " does not lie in " + this);
        }
        return new Span<>(memory, offset + start * type.bytes(), length, type, readOnly, swapped);
    }

    /**
     * Views just the elements of a layout whose origin is the start of this span, in the layout's order. The result is
     * a span like any other: {@link #copyTo} from it packs, and to it unpacks. If the layout has no gaps, it is a
     * slice. An element that is selected twice can be read; which of two values written to it stays is not defined.
     *
     * @throws IllegalArgumentException if the types differ and neither is {@link ElementType#BYTE}, as a struct's is
     * @throws IndexOutOfBoundsException if the layout's true extent does not lie in this span
     */
    public <U> Span<U> select(Layout<U> layout) {
        ElementType<U> selected = layout.type();
        Shape shape = layout.shape();
        if (!selected.equals(type) && !selected.equals(ElementType.BYTE) && !type.equals(ElementType.BYTE)) {
            throw new IllegalArgumentException(
                    "cannot select " + layout + " from " + this + "; build the layout from the span's type");
        }
        if (swapped && shape.alignment() > 1) {
            throw misread("selected");
        }
        long low = layout.trueLowerBound();
        if (low < 0 || layout.trueExtent() > bytes - low) {
            throw new IndexOutOfBoundsException(layout + " does not lie in the " + bytes + " bytes of " + this);
        }
        Primitive unit = memory.unit();
        boolean whole =
                unit == Primitive.BOOLEAN ? selected.primitive() == unit : (low | selected.bytes()) % unit.bytes() == 0;
        return shape.isDense() && whole
                ? new Span<>(memory, offset + low, layout.count(), selected, readOnly, swapped)
                : new Span<>(
                        new SelectedMemory(memory, offset, layout), 0, layout.count(), selected, readOnly, swapped);
    }

    /** As {@link #select(Layout)}, for {@code count} copies of the layout that are one extent apart. */
    public <U> Span<U> select(Layout<U> layout, long count) {
        return select(layout.contiguous(count));
    }

    /** Views the same elements, and refuses to change them. */
    public Span<T> asReadOnly() {
        return new Span<>(memory, offset, count, type, true, swapped);
    }

    /**
     * Views the same bytes as elements of another type. An element of an array or a typed buffer is never cut: a
     * {@code double[]} can be seen as longs, or as pairs of doubles, but not as bytes.
     *
     * @throws IllegalArgumentException if the bytes do not make whole elements, or are not in native order
     */
    public <U> Span<U> as(ElementType<U> other) {
        return new Span<>(memory, offset, elements(memory, bytes(), other), other, readOnly, swapped);
    }

    /** Reads one element. For many, {@link #copyTo} an array, or use {@link Allocation#buffer}: both are far faster. */
    public T get(long index) {
        byte[] element = new byte[type.bytes()];
        Memory.copy(memory, offsetOf(index), of(element).memory, 0, element.length);
        return type.read(ByteBuffer.wrap(element).order(ByteOrder.nativeOrder()));
    }

    /**
     * Writes one element.
     *
     * @throws IllegalArgumentException if this span is read-only
     */
    public void set(long index, T value) {
        requireWritable();
        byte[] element = new byte[type.bytes()];
        type.write(value, ByteBuffer.wrap(element).order(ByteOrder.nativeOrder()));
        Memory.copy(of(element).memory, 0, memory, offsetOf(index), element.length);
    }

    /**
     * Copies every element to the start of {@code target}. Slices and selections of one span, or of one array, may
     * overlap.
     *
     * @throws IllegalArgumentException if the target is read-only, too short, or of another type
     */
    public void copyTo(Span<T> target) {
        target.requireWritable();
        if (target.type != type || target.count < count) {
            throw new IllegalArgumentException("cannot copy " + this + " to " + target
                    + "; the target must have the same type and at least as many elements");
        }
        Memory.copy(memory, offset, target.memory, target.offset, bytes());
    }

    /**
     * Whether the spans are known to share a byte. That is so for views of one array, one buffer object or one
     * allocation; Java does not tell whether two buffer objects share memory.
     */
    public boolean overlaps(Span<?> other) {
        return Memory.overlap(memory, offset, bytes, other.memory, other.offset, other.bytes);
    }

    /** For providers: as {@link #overlaps}, in constant time, and so also true for some selections that interleave. */
    public boolean mayOverlap(Span<?> other) {
        return Memory.mayOverlap(memory, offset, bytes, other.memory, other.offset, other.bytes);
    }

    /** For providers: whether the elements have been {@linkplain #select selected}, and so have no one address. */
    public boolean isSelection() {
        return memory instanceof SelectedMemory;
    }

    /** For providers: the memory that holds the elements. */
    public Memory memory() {
        return memory;
    }

    /** For providers: where in {@link #memory()} the first element is, in bytes. */
    public long offset() {
        return offset;
    }

    /**
     * For providers: the address at which C can use this span as it is. Native memory has one, and so has a view of a
     * direct buffer that had been located when the view was made.
     *
     * @return 0 for any other memory, and as {@link #addressIn(long)} does
     */
    public long address() {
        return address;
    }

    /**
     * For providers: where the first element is while the memory is at {@code base}.
     *
     * @return 0 if the span is empty, or is misaligned for its type, on which compiled C may fault
     */
    public long addressIn(long base) {
        long first = base + offset;
        return base != 0 && count != 0 && (first & (type.alignment() - 1)) == 0 ? first : 0;
    }

    /** Describes the span without its contents, as in {@code 12 double elements in an array}. */
    @Override
    public String toString() {
        return count + " " + type + (count == 1 ? " element in " : " elements in ") + memory;
    }

    private long offsetOf(long index) {
        if (index < 0 || index >= count) {
            throw new IndexOutOfBoundsException("index " + index + " does not lie in " + this);
        }
        return offset + index * type.bytes();
    }

    private void requireWritable() {
        if (readOnly) {
            throw new IllegalArgumentException("the span of " + this + " is read-only");
        }
    }

    private static IllegalArgumentException misread(String kind) {
        return new IllegalArgumentException("the buffer's byte order is not this machine's, so its " + kind
                + " elements would be misread; call order(ByteOrder.nativeOrder()) on its ByteBuffer first");
    }

    private static long elements(Memory memory, long bytes, ElementType<?> type) {
        Primitive unit = memory.unit();
        if (type.primitive() == unit) {
            return bytes >> unit.shift();
        }
        if (unit == Primitive.BOOLEAN || type.bytes() % unit.bytes() != 0) {
            throw new IllegalArgumentException("cannot view " + unit + " elements in " + memory + " as " + type
                    + "; keep the data in a byte array, a ByteBuffer or an Allocation");
        }
        if (bytes % type.bytes() != 0) {
            throw new IllegalArgumentException("cannot view " + bytes + " bytes as " + type + ", which has "
                    + type.bytes() + " bytes; slice them to a multiple of that");
        }
        return bytes / type.bytes();
    }
}
