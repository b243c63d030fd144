package org.backplane.mpi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A reduction that is written in Java (section 5.9.5). It is an immutable value, which needs no closing. Operands come
 * in rank order, the lower rank's first, unless it is declared {@link #commutative()}.
 *
 * <p>The function may run on any thread that is in an MPI call, and must not make one itself. If it throws, the
 * operation still runs to its end, so that no rank is left waiting, and then throws an {@link MpiException} of class
 * {@link ErrorClass#OP} on the rank where that happened. MPI has no way to tell the other ranks, whose results are then
 * unspecified: let the exception end the job, or agree on the outcome in a further call.
 *
 * @param <T> the Java class of one element's value
 */
public final class UserReduction<T> implements Reduction {
    /** The most that is copied at a time for a function on buffers. */
    private static final int PIECE_BYTES = 1 << 16;

    private final ElementType<T> type;
    private final boolean commutative;
    private final Combiner combiner;

    private UserReduction(ElementType<T> type, boolean commutative, Combiner combiner) {
        this.type = type;
        this.commutative = commutative;
        this.combiner = combiner;
    }

    /** Combines ints. */
    public static UserReduction<Integer> ofInts(IntBinaryOperator operator) {
        Objects.requireNonNull(operator, "operator");
        return new UserReduction<>(ElementType.INT, false, (earlier, later) -> {
            for (int at = 0, end = later.limit(); at < end; at += Integer.BYTES) {
                later.putInt(at, operator.applyAsInt(earlier.getInt(at), later.getInt(at)));
            }
        });
    }

    /** Combines longs. */
    public static UserReduction<Long> ofLongs(LongBinaryOperator operator) {
        Objects.requireNonNull(operator, "operator");
        return new UserReduction<>(ElementType.LONG, false, (earlier, later) -> {
            for (int at = 0, end = later.limit(); at < end; at += Long.BYTES) {
                later.putLong(at, operator.applyAsLong(earlier.getLong(at), later.getLong(at)));
            }
        });
    }

    /** Combines doubles. */
    public static UserReduction<Double> ofDoubles(DoubleBinaryOperator operator) {
        Objects.requireNonNull(operator, "operator");
        return new UserReduction<>(ElementType.DOUBLE, false, (earlier, later) -> {
            for (int at = 0, end = later.limit(); at < end; at += Double.BYTES) {
                later.putDouble(at, operator.applyAsDouble(earlier.getDouble(at), later.getDouble(at)));
            }
        });
    }

    /** Combines elements of any type, such as a record with an {@link ElementType} of its own, one object at a time. */
    public static <T> UserReduction<T> of(ElementType<T> type, BinaryOperator<T> operator) {
        Objects.requireNonNull(operator, "operator");
        return new UserReduction<>(type, false, (earlier, later) -> {
            Span<T> left = Span.of(earlier).as(type);
            Span<T> right = Span.of(later).as(type);
            for (long i = 0; i < right.count(); i++) {
                right.set(i, operator.apply(left.get(i), right.get(i)));
            }
        });
    }

    /** Combines elements of any type, many at a time. The function is given heap buffers that are copies. */
    public static <T> UserReduction<T> ofBuffers(ElementType<T> type, Combiner combiner) {
        Objects.requireNonNull(combiner, "combiner");
        int most = Math.max(1, PIECE_BYTES / type.bytes()) * type.bytes();
        return new UserReduction<>(type, false, (earlier, later) -> {
            for (int at = 0; at < later.limit(); at += most) {
                int bytes = Math.min(most, later.limit() - at);
                ByteBuffer result = copy(later, at, bytes);
                combiner.combine(copy(earlier, at, bytes), result);
                later.put(at, result.clear(), 0, bytes);
            }
        });
    }

    /** The same reduction, with the promise that the order of operands does not matter, which allows faster ways. */
    public UserReduction<T> commutative() {
        return new UserReduction<>(type, true, combiner);
    }

    public boolean isCommutative() {
        return commutative;
    }

    public ElementType<T> type() {
        return type;
    }

    /** For providers: the function. It lets neither buffer escape, so they may view a library's own memory. */
    public Combiner combiner() {
        return combiner;
    }

    @Override
    public String toString() {
        return "a " + (commutative ? "commutative " : "") + "user reduction of " + type + " elements";
    }

    private static ByteBuffer copy(ByteBuffer from, int at, int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder()).put(0, from, at, bytes);
    }

    /** Combines runs of elements. */
    @ConsumerType
    @FunctionalInterface
    public interface Combiner {
        /**
         * Replaces each element of {@code later} with the combination of {@code earlier}'s and its own. Both buffers
         * are in native byte order, and hold the same number of whole elements from 0 to their limit.
         */
        void combine(ByteBuffer earlier, ByteBuffer later);
    }
}
