package org.backplane.mpi.spi;

import java.util.Arrays;
import java.util.List;
import org.backplane.memory.ElementType;
import org.backplane.memory.spi.Primitive;
import org.backplane.mpi.Complex;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;
import org.jspecify.annotations.Nullable;

/** How MPI sees an element type. Each but the last is one predefined datatype. */
public enum WireType {
    // The primitives come first, and in the order of Primitive.
    BOOLEAN(ElementType.BOOLEAN, 0),
    BYTE(ElementType.BYTE, 0),
    CHAR(ElementType.CHAR, 0),
    SHORT(ElementType.SHORT, 0),
    INT(ElementType.INT, 0),
    LONG(ElementType.LONG, 0),
    FLOAT(ElementType.FLOAT, 0),
    DOUBLE(ElementType.DOUBLE, 0),
    INDEXED_SHORT(Indexed.SHORT, 2),
    INDEXED_INT(Indexed.INT, 0),
    INDEXED_LONG(Indexed.LONG, 4),
    INDEXED_FLOAT(Indexed.FLOAT, 0),
    INDEXED_DOUBLE(Indexed.DOUBLE, 4),
    COMPLEX_FLOAT(Complex.FLOAT, 0),
    COMPLEX_DOUBLE(Complex.DOUBLE, 0),
    /** Any type that a user has defined. It travels as all its bytes, and takes only user reductions. */
    OPAQUE(null, 0);

    private static final WireType[] ALL = values();

    @SuppressWarnings("ImmutableEnumChecker") // Element types are immutable, but open to extension.
    private final @Nullable ElementType<?> element;

    private final int padding;

    /** A bit for each reduction that is defined, by its ordinal. */
    private final int reductions;

    WireType(@Nullable ElementType<?> element, int padding) {
        this.element = element;
        this.padding = padding;
        int defined = 0;
        for (Op op : Op.values()) {
            defined |= element != null && isDefined(op, element) ? 1 << op.ordinal() : 0;
        }
        this.reductions = defined;
    }

    public static WireType of(ElementType<?> element) {
        Primitive primitive = element.primitive();
        return primitive != null ? ALL[primitive.ordinal()] : compound(element);
    }

    /** The bytes that one element adds to a message, which leave out its padding. */
    public static int payload(ElementType<?> element) {
        return element.primitive() != null ? element.bytes() : element.bytes() - compound(element).padding;
    }

    /** The number of whole elements in a message of some size. */
    public static long elements(ElementType<?> element, long bytes) {
        return element.primitive() != null
                ? bytes >> Integer.numberOfTrailingZeros(element.bytes())
                : bytes / payload(element);
    }

    /** The element type that this stands for, or null for {@link #OPAQUE}. */
    public @Nullable ElementType<?> element() {
        return element;
    }

    /** Whether a reduction is defined for this type (section 5.9.2). */
    public boolean supports(Op op) {
        return (reductions & (1 << op.ordinal())) != 0;
    }

    /** The reductions that are defined for this type. */
    public List<Op> reductions() {
        return Arrays.stream(Op.values()).filter(this::supports).toList();
    }

    private static WireType compound(ElementType<?> element) {
        for (WireType type : ALL) {
            if (type.element == element) {
                return type;
            }
        }
        return OPAQUE;
    }

    private static boolean isDefined(Op op, ElementType<?> element) {
        Primitive primitive = element.primitive();
        boolean complex = element == Complex.FLOAT || element == Complex.DOUBLE;
        boolean truth = primitive == Primitive.BOOLEAN;
        boolean real = primitive != null && !truth;
        boolean integer = primitive != null && !truth && !primitive.isFloating();
        return switch (op) {
            case SUM, PRODUCT -> real || complex;
            case MIN, MAX -> real;
            case AND, OR, XOR -> integer || truth;
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR, UNSIGNED_MIN, UNSIGNED_MAX -> integer;
            case MIN_LOCATION, MAX_LOCATION -> primitive == null && !complex;
        };
    }
}
