package org.backplane.mpi.relay;

import java.io.Serializable;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * A span on its way between the caller and the relay.
 *
 * @param content its bytes, or none if it only stands for room
 */
@SuppressWarnings("ArrayRecordComponent") // Parcels are never compared.
record Parcel(ElementType<?> type, int bytes, byte[] content) implements Serializable {
    /** What one array holds, in round figures. */
    private static final long LARGEST = 2047L << 20;

    /** A copy of a span that the core has retained. */
    static Parcel of(Span<?> span) {
        byte[] content = new byte[checked(span)];
        Memory.copyRetained(span.memory(), span.offset(), Span.of(content).memory(), 0, content.length);
        return new Parcel(span.type(), content.length, content);
    }

    static Parcel roomFor(Span<?> span) {
        return new Parcel(span.type(), checked(span), new byte[0]);
    }

    /** The content, or new room. */
    Span<?> open() {
        return Span.of(content.length == bytes ? content : new byte[bytes]).as(type);
    }

    /** Copies all the content there is to the start of a span. */
    void unpack(Span<?> into) {
        unpack(into, 0, content.length / type.bytes());
    }

    /** Copies some elements to the same positions of a span. */
    void unpack(Span<?> into, long first, long count) {
        long at = first * type.bytes();
        if (count > 0) {
            Memory.copyRetained(Span.of(content).memory(), at, into.memory(), into.offset() + at, count * type.bytes());
        }
    }

    private static int checked(Span<?> span) {
        if (span.bytes() > LARGEST) {
            throw new Failure(
                    ErrorClass.UNSUPPORTED,
                    "a span for workers has at most " + (LARGEST >> 20) + " MiB, and this is " + span
                            + "; send it in parts");
        }
        return (int) span.bytes();
    }
}
