package org.backplane.mpi;

import java.nio.ByteBuffer;
import org.backplane.memory.ElementType;

/**
 * A complex number, laid out as in C. An array of real and imaginary parts in turn is viewed as such with
 * {@code Span.of(array).as(Complex.DOUBLE)}.
 */
public record Complex(double real, double imaginary) {
    /** C's {@code float complex}. Writing an element rounds its parts. */
    public static final ElementType<Complex> FLOAT = new Type(ElementType.FLOAT);

    /** C's {@code double complex}. */
    public static final ElementType<Complex> DOUBLE = new Type(ElementType.DOUBLE);

    private static final class Type extends ElementType<Complex> {
        Type(ElementType<?> part) {
            super("complex " + part, 2 * part.bytes(), part.bytes());
        }

        @Override
        protected Complex read(ByteBuffer element) {
            return alignment() == Float.BYTES
                    ? new Complex(element.getFloat(0), element.getFloat(Float.BYTES))
                    : new Complex(element.getDouble(0), element.getDouble(Double.BYTES));
        }

        @Override
        protected void write(Complex value, ByteBuffer element) {
            if (alignment() == Float.BYTES) {
                element.putFloat(0, (float) value.real()).putFloat(Float.BYTES, (float) value.imaginary());
            } else {
                element.putDouble(0, value.real()).putDouble(Double.BYTES, value.imaginary());
            }
        }
    }
}
