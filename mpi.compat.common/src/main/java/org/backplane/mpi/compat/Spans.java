package org.backplane.mpi.compat;

import java.lang.ref.WeakReference;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.concurrent.ThreadLocalRandom;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.memory.spi.Shape;
import org.backplane.mpi.ErrorClass;
import org.jspecify.annotations.Nullable;

/**
 * Turns an array or a buffer, an offset, a count and a type into a span. A buffer counts from its element 0 to its
 * capacity, whatever its position and limit.
 *
 * <p>Recent spans are remembered, so a loop allocates none. They are held weakly, and so keep no memory alive. Entries
 * are immutable, so threads may race on the table.
 */
public final class Spans {
    private static final int PAIR_BITS = 11;

    /** A key has a pair of slots, of which the first is the newer, so two keys that collide can both stay. */
    private static final Slot[] SLOTS = new Slot[2 << PAIR_BITS];

    /** Many programs make an array for each call, and one that is used again and again soon gets its turn. */
    private static final int MISSES_TO_REMEMBER = 32;

    private static final Type BYTES = Type.of(ElementType.BYTE);

    /** The count under which all of a buffer is remembered. */
    private static final long WHOLE = Long.MIN_VALUE;

    private Spans() {}

    /** All the elements of an array or a buffer, in their own type. */
    public static Span<Object> whole(Object buffer) {
        return of(buffer, 0, WHOLE, BYTES);
    }

    /** The same bytes as elements of another type. */
    public static Span<Object> as(Span<?> span, ElementType<?> type) {
        if (span.type().equals(type)) {
            return untyped(span);
        }
        if (span.bytes() % type.bytes() == 0
                && (type.equals(ElementType.BYTE) || span.type().equals(ElementType.BYTE))) {
            return untyped(span.select(Layout.of(type), span.bytes() / type.bytes()));
        }
        return untyped(
                span.type().equals(ElementType.BOOLEAN)
                        ? as(span, ElementType.BYTE).as(type)
                        : span.as(type));
    }

    /** What to send, which is a copy if it shares memory with what receives. Both peers let programs do that. */
    public static Span<Object> apart(Span<Object> send, @Nullable Span<Object> receive) {
        return receive != null && send.overlaps(receive) ? copy(send) : send;
    }

    static Span<Object> of(@Nullable Object buffer, long offset, long count, Type type) {
        int key = (isCheap(buffer, type) ? 0 : System.identityHashCode(buffer))
                + type.hash()
                + (int) offset * 31
                + (int) count;
        int slot = (key * 0x9E3779B9) >>> (Integer.SIZE - PAIR_BITS) << 1;
        Entry entry = at(slot);
        if (entry == null || !entry.isFor(buffer, offset, count, type)) {
            entry = at(slot + 1);
        }
        return entry != null && entry.settled && entry.isFor(buffer, offset, count, type)
                ? entry.span
                : find(slot, buffer, offset, count, type);
    }

    private static Span<Object> find(int pair, @Nullable Object buffer, long offset, long count, Type type) {
        for (int slot = pair; slot <= pair + 1; slot++) {
            Entry entry = at(slot);
            if (entry != null && entry.isFor(buffer, offset, count, type)) {
                return entry.settled
                        ? entry.span
                        : keep(
                                slot,
                                new Entry(buffer, offset, count, type, entry.span.slice(0, entry.span.count()), true));
            }
        }
        Span<Object> span = untyped(count == WHOLE ? view(buffer) : select(buffer, offset, count, type));
        if (isCheap(buffer, type) && ThreadLocalRandom.current().nextInt(MISSES_TO_REMEMBER) != 0) {
            return span;
        }
        boolean settled = span.address() != 0 || !(buffer instanceof Buffer nio && nio.isDirect());
        SLOTS[pair + 1] = SLOTS[pair];
        return keep(pair, new Entry(buffer, offset, count, type, span, settled));
    }

    /** Whether making the span costs less than giving a new array its identity hash, or than remembering it. */
    private static boolean isCheap(@Nullable Object buffer, Type type) {
        return !(buffer instanceof Buffer) && type.layout().shape() instanceof Shape.Element;
    }

    private static @Nullable Entry at(int slot) {
        Slot held = SLOTS[slot];
        return held == null ? null : held.get();
    }

    private static Span<Object> keep(int slot, Entry entry) {
        SLOTS[slot] = new Slot(entry);
        return entry.span;
    }

    private static Span<?> select(@Nullable Object buffer, long offset, long count, Type type) {
        ElementType<?> element = type.element();
        if (count < 0) {
            throw Refusal.of(ErrorClass.COUNT, "the count is " + count + "; it must be 0 or more");
        }
        if (count == 0 || type.size() == 0) {
            return Span.allocate(element, 0);
        }
        if (buffer == null) {
            throw Refusal.of(ErrorClass.BUFFER, "the buffer is null, but this rank needs it");
        }

        // Views of a buffer share one memory, whose address then has to be found only once.
        Span<?> whole = buffer instanceof Buffer ? whole(buffer) : view(buffer);
        Layout<?> layout = type.layout();
        try {
            if (whole.type().equals(element)
                    && layout.shape() instanceof Shape.Element
                    && offset % element.bytes() == 0) {
                return whole.slice(offset / element.bytes(), count);
            }

            Layout<?> all = layout.contiguous(count).shifted(offset);
            return as(fitted(whole, layout.type()).select(all), element);
        } catch (IndexOutOfBoundsException e) {
            throw Refusal.of(
                    ErrorClass.BUFFER,
                    "a count of " + count + " does not fit the buffer: " + e.getMessage()
                            + "; check the offset, the count and the datatype");
        }
    }

    /** An array of numbers can hold pairs of them. */
    private static Span<?> fitted(Span<?> whole, ElementType<?> wanted) {
        ElementType<?> own = whole.type();
        if (own.equals(wanted) || own.equals(ElementType.BYTE) || wanted.equals(ElementType.BYTE)) {
            return whole;
        }
        if (wanted.primitive() != null || wanted.alignment() != own.bytes()) {
            throw Refusal.of(
                    ErrorClass.TYPE,
                    "the buffer has " + whole + ", but the datatype is of " + wanted + " elements; make the two agree");
        }
        return whole.slice(0, whole.count() & ~1L).as(wanted);
    }

    /** Views are known to overlap by their base, so that must be the program's buffer, and not a duplicate of ours. */
    private static Span<?> view(@Nullable Object buffer) {
        Span<?> all = elementsOf(buffer);
        if (all.memory() instanceof BufferMemory duplicate && buffer instanceof Buffer original) {
            Span<?> known = Span.of(duplicate.standingFor(original), all.type());
            return all.isReadOnly() ? known.asReadOnly() : known;
        }
        return all;
    }

    private static Span<?> elementsOf(@Nullable Object buffer) {
        if (buffer instanceof double[] array) {
            return Span.of(array);
        }
        if (buffer instanceof int[] array) {
            return Span.of(array);
        }
        if (buffer instanceof byte[] array) {
            return Span.of(array);
        }
        if (buffer instanceof long[] array) {
            return Span.of(array);
        }
        if (buffer instanceof float[] array) {
            return Span.of(array);
        }
        if (buffer instanceof char[] array) {
            return Span.of(array);
        }
        if (buffer instanceof short[] array) {
            return Span.of(array);
        }
        if (buffer instanceof boolean[] array) {
            return Span.of(array);
        }
        if (buffer instanceof ByteBuffer bytes) {
            return Span.of(bytes.duplicate().clear().order(ByteOrder.nativeOrder()));
        }
        if (buffer instanceof DoubleBuffer typed) {
            return Span.of(typed.duplicate().clear());
        }
        if (buffer instanceof IntBuffer typed) {
            return Span.of(typed.duplicate().clear());
        }
        if (buffer instanceof LongBuffer typed) {
            return Span.of(typed.duplicate().clear());
        }
        if (buffer instanceof FloatBuffer typed) {
            return Span.of(typed.duplicate().clear());
        }
        if (buffer instanceof CharBuffer typed) {
            return Span.of(typed.duplicate().clear());
        }
        if (buffer instanceof ShortBuffer typed) {
            return Span.of(typed.duplicate().clear());
        }
        throw Refusal.of(
                ErrorClass.BUFFER,
                "the buffer is "
                        + (buffer == null ? "null" : "a " + buffer.getClass().getTypeName())
                        + "; this datatype needs a flat array of primitives or an NIO buffer");
    }

    private static Span<Object> copy(Span<Object> span) {
        Span<Object> copy = Span.allocate(span.type(), span.count());
        span.copyTo(copy);
        return copy;
    }

    @SuppressWarnings("unchecked") // The adapters learn types at run time, and the service checks them then.
    private static Span<Object> untyped(Span<?> span) {
        return (Span<Object>) span;
    }

    /** The first call on a direct buffer finds its address, and a span is settled if it was made after that. */
    private record Entry(
            @Nullable Object buffer, long offset, long count, Type type, Span<Object> span, boolean settled) {
        @SuppressWarnings("ReferenceEquality") // Buffers with equal contents are different memory.
        boolean isFor(@Nullable Object memory, long start, long items, Type kind) {
            return buffer == memory && offset == start && count == items && type == kind;
        }
    }

    private static final class Slot extends WeakReference<Entry> {
        Slot(Entry entry) {
            super(entry);
        }
    }
}
