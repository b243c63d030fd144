package org.backplane.mpi;

import java.nio.ByteBuffer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/**
 * A value with an index, such as the rank that has it, for {@link Op#MIN_LOCATION} and {@link Op#MAX_LOCATION}. Make a
 * span of them with {@link Span#allocate} and one of the types here, which are laid out as C's structs are.
 *
 * @param <N> the class of the value
 */
public record Indexed<N extends Number>(N value, int index) {
    public static final ElementType<Indexed<Short>> SHORT = new Type<>(ElementType.SHORT);
    public static final ElementType<Indexed<Integer>> INT = new Type<>(ElementType.INT);
    public static final ElementType<Indexed<Long>> LONG = new Type<>(ElementType.LONG);
    public static final ElementType<Indexed<Float>> FLOAT = new Type<>(ElementType.FLOAT);
    public static final ElementType<Indexed<Double>> DOUBLE = new Type<>(ElementType.DOUBLE);

    /** The value and then the index, each in a slot as wide as the wider of them. */
    private static final class Type<N extends Number> extends ElementType<Indexed<N>> {
        private final ElementType<N> valueType;

        Type(ElementType<N> valueType) {
            super("indexed " + valueType, 2 * slot(valueType), slot(valueType));
            this.valueType = valueType;
        }

        private static int slot(ElementType<?> valueType) {
            return Math.max(valueType.bytes(), Integer.BYTES);
        }

        @Override
        protected Indexed<N> read(ByteBuffer element) {
            return new Indexed<>(Span.of(element).as(valueType).get(0), element.getInt(alignment()));
        }

        @Override
        protected void write(Indexed<N> indexed, ByteBuffer element) {
            Span.of(element).as(valueType).set(0, indexed.value());
            element.putInt(alignment(), indexed.index());
        }
    }
}
