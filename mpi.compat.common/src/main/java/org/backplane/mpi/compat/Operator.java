package org.backplane.mpi.compat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.UserReduction;
import org.jspecify.annotations.Nullable;

/** A reduction as the two APIs have it: one object for all datatypes, which combines whole items. */
public final class Operator {
    private final @Nullable Reduction predefined;
    private final @Nullable Combiner function;
    private final boolean commutative;
    private final Last<Type, Reduction> reductions = new Last<>(this::bind);

    private Operator(@Nullable Reduction predefined, @Nullable Combiner function, boolean commutative) {
        this.predefined = predefined;
        this.function = function;
        this.commutative = commutative;
    }

    public static Operator of(Reduction predefined) {
        return new Operator(predefined, null, true);
    }

    public static Operator of(Combiner function, boolean commutative) {
        return new Operator(null, function, commutative);
    }

    /**
     * Runs a function on copies of two buffers that are arrays of a primitive type, and keeps what it makes of the
     * second.
     */
    public static <E extends Exception> void onArrays(
            ElementType<?> base, ByteBuffer earlier, ByteBuffer later, OnArrays<E> function) throws E {
        Span<Object> result = elements(later, base);
        Object array = toArray(result);
        function.combine(toArray(elements(earlier, base)), array);
        Spans.whole(array).copyTo(result);
    }

    public Reduction on(Type type) {
        if (predefined == null) {
            return reductions.get(type);
        }
        return type.element().equals(ElementType.BOOLEAN) ? logical(predefined) : predefined;
    }

    /** The span that {@link #on} can combine. */
    public Span<Object> operands(@Nullable Object buffer, long offset, long count, Type type) {
        Span<Object> span = type.span(buffer, offset, count);
        return predefined == null ? Spans.as(span, type.item()) : span;
    }

    /** The number of elements of {@link #operands} in an item. */
    long perItem(Type type) {
        return predefined == null ? 1 : type.perItem();
    }

    private Reduction bind(Type type) {
        Combiner combiner = Objects.requireNonNull(function);
        UserReduction<?> reduction =
                UserReduction.ofBuffers(type.item(), (earlier, later) -> combine(type, combiner, earlier, later));
        return commutative ? reduction.commutative() : reduction;
    }

    /** A user's function sees the items as they lie in memory, with their gaps. */
    private static void combine(Type type, Combiner combiner, ByteBuffer earlier, ByteBuffer later) {
        int count = later.limit() / type.item().bytes();
        if (type.isSolid()) {
            combiner.combine(earlier, later, count);
            return;
        }

        Layout<?> all = type.layout().contiguous(count);
        ByteBuffer result = spread(later, all);
        combiner.combine(spread(earlier, all), result, count);
        Spans.as(Span.of(result.clear()).select(all), ElementType.BYTE)
                .copyTo(Spans.as(Span.of(later), ElementType.BYTE));
    }

    private static ByteBuffer spread(ByteBuffer packed, Layout<?> all) {
        long end = Math.max(all.lowerBound() + all.extent(), all.trueLowerBound() + all.trueExtent());
        ByteBuffer memory = ByteBuffer.allocate(Math.toIntExact(end)).order(ByteOrder.nativeOrder());
        Spans.as(Span.of(packed), ElementType.BYTE)
                .copyTo(Spans.as(Span.of(memory).select(all), ElementType.BYTE));
        return memory;
    }

    private static Span<Object> elements(ByteBuffer bytes, ElementType<?> base) {
        return Spans.as(Spans.whole(bytes).slice(0, bytes.capacity() / base.bytes() * (long) base.bytes()), base);
    }

    private static Object toArray(Span<Object> span) {
        Object array = Objects.requireNonNull(span.type().primitive()).newArray((int) span.count());
        span.copyTo(Spans.whole(array));
        return array;
    }

    /** Open MPI reduces booleans as bytes, so its programs may use any of these on them. */
    private static Reduction logical(Reduction op) {
        if (op == Op.BITWISE_AND || op == Op.MIN || op == Op.PRODUCT) {
            return Op.AND;
        }
        if (op == Op.BITWISE_OR || op == Op.MAX) {
            return Op.OR;
        }
        return op == Op.BITWISE_XOR ? Op.XOR : op;
    }

    /** Replaces each of {@code count} items of {@code later} with its combination with that of {@code earlier}. */
    @FunctionalInterface
    public interface Combiner {
        void combine(ByteBuffer earlier, ByteBuffer later, int count);
    }

    /** As {@link Combiner}, on arrays. */
    @FunctionalInterface
    public interface OnArrays<E extends Exception> {
        void combine(Object earlier, Object later) throws E;
    }
}
