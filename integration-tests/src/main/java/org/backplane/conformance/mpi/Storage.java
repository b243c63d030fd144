package org.backplane.conformance.mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.Consumer;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;

/** Every kind of memory that a span can view. */
enum Storage {
    ARRAY,
    /** A typed buffer that wraps an array, as {@link IntBuffer#allocate} makes. */
    HEAP_BUFFER,
    HEAP_BYTES,
    /** A typed view of a heap byte buffer, which has neither an array nor an address. */
    HEAP_VIEW,
    DIRECT_BYTES,
    DIRECT_VIEW,
    MISALIGNED_HEAP_BYTES,
    MISALIGNED_DIRECT_BYTES,
    MISALIGNED_DIRECT_VIEW,
    ALLOCATION,
    MISALIGNED_ALLOCATION,
    ALLOCATION_BUFFER,
    /** Every other element of an array. */
    SELECTED_ARRAY,
    /** The elements of an allocation, backwards. */
    SELECTED_ALLOCATION;

    /** Makes zeroed elements, and hands any allocation that it makes to {@code owner}. */
    Views create(Element element, int count, Allocator allocator, Consumer<Allocation<?>> owner) {
        int skew = name().startsWith("MISALIGNED") ? 1 + 2 * (count % 4) : 0;
        int bytes = count * element.bytes();
        return switch (this) {
            case ARRAY -> Views.of(Span.allocate(element.type(), count), element);
            case HEAP_BUFFER -> wrapped(element, count);
            case HEAP_BYTES, MISALIGNED_HEAP_BYTES ->
                untyped(ByteBuffer.allocate(skew + bytes).position(skew), element);
            case HEAP_VIEW -> typed(ByteBuffer.allocate(bytes), element);
            case DIRECT_BYTES, MISALIGNED_DIRECT_BYTES ->
                untyped(ByteBuffer.allocateDirect(skew + bytes).position(skew), element);
            case DIRECT_VIEW, MISALIGNED_DIRECT_VIEW ->
                typed(ByteBuffer.allocateDirect(skew + bytes).position(skew), element);
            case ALLOCATION, ALLOCATION_BUFFER -> {
                Allocation<?> allocation = allocator.allocate(element.type(), count);
                owner.accept(allocation);
                yield this == ALLOCATION
                        ? Views.of(allocation.span(), element)
                        : typed(allocation.buffer(0, count), element);
            }
            case SELECTED_ARRAY ->
                Views.of(
                        Span.allocate(element.type(), 2L * count)
                                .select(Layout.of(element.type()).vector(count, 1, 2)),
                        element);
            case SELECTED_ALLOCATION -> {
                Span<Object> all =
                        ALLOCATION.create(element, count, allocator, owner).writable();
                yield Views.of(
                        all.select(
                                Layout.of(element.type()).vector(count, 1, -1).shifted(bytes - element.bytes())),
                        element);
            }
            case MISALIGNED_ALLOCATION -> {
                Allocation<?> allocation = allocator.allocate(ElementType.BYTE, (long) skew + bytes);
                owner.accept(allocation);
                yield Views.of(allocation.span().slice(skew, bytes), element);
            }
        };
    }

    private static Views untyped(ByteBuffer bytes, Element element) {
        return Views.of(
                Span.of(bytes.order(ByteOrder.nativeOrder())),
                Span.of(bytes.asReadOnlyBuffer().order(ByteOrder.nativeOrder())),
                element);
    }

    private static Views typed(ByteBuffer bytes, Element element) {
        return Views.of(view(bytes, element), view(bytes.asReadOnlyBuffer(), element), element);
    }

    private static Span<?> view(ByteBuffer bytes, Element element) {
        bytes.order(ByteOrder.nativeOrder());
        return switch (element) {
            case CHAR -> Span.of(bytes.asCharBuffer());
            case SHORT -> Span.of(bytes.asShortBuffer());
            case INT, INDEXED_INT -> Span.of(bytes.asIntBuffer());
            case LONG, INDEXED_LONG -> Span.of(bytes.asLongBuffer());
            case FLOAT -> Span.of(bytes.asFloatBuffer());
            case DOUBLE -> Span.of(bytes.asDoubleBuffer());
            default -> Span.of(bytes);
        };
    }

    /** Each buffer starts part of the way into its array. */
    private static Views wrapped(Element element, int count) {
        return switch (element) {
            case CHAR -> Views.of(Span.of(CharBuffer.allocate(count + 3).slice(3, count)), element);
            case SHORT -> Views.of(Span.of(ShortBuffer.allocate(count + 3).position(3)), element);
            case FLOAT -> Views.of(Span.of(FloatBuffer.allocate(count + 3).position(3)), element);
            case DOUBLE -> {
                DoubleBuffer buffer = DoubleBuffer.allocate(count + 3).slice(3, count);
                yield Views.of(Span.of(buffer), Span.of(buffer.asReadOnlyBuffer()), element);
            }
            case INT, INDEXED_INT, INDEXED_SHORT, INDEXED_FLOAT -> {
                IntBuffer buffer = IntBuffer.allocate(count * element.bytes() / Integer.BYTES + 3)
                        .position(3);
                yield Views.of(Span.of(buffer), Span.of(buffer.asReadOnlyBuffer()), element);
            }
            case LONG, INDEXED_LONG, INDEXED_DOUBLE ->
                Views.of(
                        Span.of(LongBuffer.allocate(count * element.bytes() / Long.BYTES + 3)
                                .position(3)),
                        element);
            case BOOLEAN, BYTE -> untyped(ByteBuffer.allocate(count + 3).slice(3, count), element);
        };
    }

    /** Two spans of the same elements. */
    record Views(Span<Object> writable, Span<Object> readOnly) {
        static Views of(Span<?> writable, Element element) {
            return of(writable, writable.asReadOnly(), element);
        }

        static Views of(Span<?> writable, Span<?> readOnly, Element element) {
            return new Views(writable.as(element.type()), readOnly.as(element.type()));
        }
    }
}
