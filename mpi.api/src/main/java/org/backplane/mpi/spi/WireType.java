package org.backplane.mpi.spi;

import java.util.Arrays;
import java.util.List;
import org.backplane.memory.ElementType;
import org.backplane.memory.spi.Primitive;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;
import org.jspecify.annotations.Nullable;

/** The element types that MPI can move, each of which is one predefined datatype. */
public enum WireType {
    // The primitives come first, and in the order of Primitive.
    BOOLEAN(ElementType.BOOLEAN, 1),
    BYTE(ElementType.BYTE, 1),
    CHAR(ElementType.CHAR, 2),
    SHORT(ElementType.SHORT, 2),
    INT(ElementType.INT, 4),
    LONG(ElementType.LONG, 8),
    FLOAT(ElementType.FLOAT, 4),
    DOUBLE(ElementType.DOUBLE, 8),
    INDEXED_SHORT(Indexed.SHORT, 6),
    INDEXED_INT(Indexed.INT, 8),
    INDEXED_LONG(Indexed.LONG, 12),
    INDEXED_FLOAT(Indexed.FLOAT, 8),
    INDEXED_DOUBLE(Indexed.DOUBLE, 12);

    private static final WireType[] ALL = values();

    @SuppressWarnings("ImmutableEnumChecker") // Element types are immutable, but open to extension.
    private final ElementType<?> element;

    private final int payload;

    /** A bit for each reduction that is defined, by its ordinal. */
    private final int reductions;

    WireType(ElementType<?> element, int payload) {
        this.element = element;
        this.payload = payload;
        int defined = 0;
        for (Op op : Op.values()) {
            defined |= isDefined(op, element.primitive()) ? 1 << op.ordinal() : 0;
        }
        this.reductions = defined;
    }

    /**
     * The datatype for an element type.
     *
     * @throws Failure if there is none
     */
    public static WireType of(ElementType<?> element) {
        Primitive primitive = element.primitive();
        return primitive != null ? ALL[primitive.ordinal()] : compound(element);
    }

    private static WireType compound(ElementType<?> element) {
        for (WireType type : ALL) {
            if (type.element == element) {
                return type;
            }
        }
        throw new Failure(
                ErrorClass.TYPE, "MPI has no datatype for " + element + "; view the span as a primitive type instead");
    }

    /** The bytes that one element adds to a message, which leave out its padding. */
    public int payload() {
        return payload;
    }

    /** Whether a reduction is defined for this type (section 5.9.2). */
    public boolean supports(Op op) {
        return (reductions & (1 << op.ordinal())) != 0;
    }

    private static boolean isDefined(Op op, @Nullable Primitive primitive) {
        boolean indexed = primitive == null;
        boolean floating = primitive == Primitive.FLOAT || primitive == Primitive.DOUBLE;
        return switch (op) {
            case SUM, PRODUCT, MIN, MAX -> !indexed && primitive != Primitive.BOOLEAN;
            case AND, OR, XOR -> !indexed && !floating;
            case BITWISE_AND, BITWISE_OR, BITWISE_XOR -> !indexed && !floating && primitive != Primitive.BOOLEAN;
            case MIN_LOCATION, MAX_LOCATION -> indexed;
        };
    }

    /** The reductions that are defined for this type. */
    public List<Op> reductions() {
        return Arrays.stream(Op.values()).filter(this::supports).toList();
    }

    /** The number of whole elements in a message of some size. */
    public long elements(long bytes) {
        return payload == element.alignment() ? bytes >> Integer.numberOfTrailingZeros(payload) : bytes / payload;
    }
}
