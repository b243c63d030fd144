package org.backplane.gpu.spi;

import java.util.Optional;
import org.backplane.memory.spi.Primitive;

/**
 * What is known of a kernel's parameter. The core refuses an argument only for what is known.
 *
 * @param declaration how messages show it, such as {@code float* y} or {@code .u64}
 * @param bytes its size, or 0 if that is not known
 * @param pointee the Java type of the size and kind that a pointer points to, signed or not
 * @param written whether it is known to be a pointer to something that is not {@code const}
 */
public record Parameter(String declaration, Kind kind, int bytes, Optional<Primitive> pointee, boolean written) {
    /** A parameter of which no more is known than this. */
    public static Parameter of(String declaration, Kind kind, int bytes) {
        return new Parameter(declaration, kind, bytes, Optional.empty(), false);
    }

    /** What a parameter takes. */
    public enum Kind {
        POINTER,
        INTEGER,
        FLOATING,

        /** A 64-bit integer in PTX, which may be an address. */
        POINTER_OR_INTEGER,

        /** Anything of the right size. */
        UNKNOWN,

        /** A structure, a vector or an image, which no argument fits. */
        UNSUPPORTED
    }
}
