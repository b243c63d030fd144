package org.backplane.mpi.relay;

import java.io.Serializable;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Transfer;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * What the relay has learnt of a message.
 *
 * @param data the whole elements that have arrived, if it has been received
 */
record Arrival(
        int source,
        int tag,
        long bytes,
        boolean cancelled,
        @Nullable Parcel data) implements Serializable {
    static Arrival announcing(Envelope found) {
        return new Arrival(found.source(), found.tag(), found.bytes(), false, null);
    }

    static Arrival of(Transfer receive, Span<?> span) {
        long count =
                receive.isCancelled() ? 0 : Math.min(span.count(), WireType.elements(span.type(), receive.bytes()));
        return new Arrival(
                receive.source(),
                receive.tag(),
                receive.bytes(),
                receive.isCancelled(),
                Parcel.of(span.slice(0, count)));
    }

    void describeIn(Envelope envelope) {
        envelope.describe(source, tag, bytes);
    }
}
