package org.backplane.mpi.relay;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/**
 * A collective call on its way to the relay. The parts are those of a {@link Step}.
 *
 * @param inPlace whether {@code receive} is also what is sent
 */
record Consignment(
        Collective kind,
        Side send,
        Side receive,
        boolean inPlace,
        @Nullable Combination op,
        int root,
        List<Parcel> sends,
        List<Parcel> receives)
        implements Serializable {

    /** What the caller gets back from a step that has run. */
    static List<Parcel> results(Step step) {
        return Stream.concat(Stream.ofNullable(step.receive()), step.receives().stream())
                .map(Parcel::of)
                .toList();
    }

    Step open(Relay relay) {
        Span<?> received = receive.open();
        return new Step(
                kind,
                inPlace ? received : send.open(),
                send.count(),
                send.blocks(),
                received,
                receive.count(),
                receive.blocks(),
                op == null ? null : op.open(relay),
                root,
                sends.stream().<Span<?>>map(Parcel::open).toList(),
                receives.stream().<Span<?>>map(Parcel::open).toList());
    }

    /** Puts this call's data in the spans of a persistent one like it. */
    void refill(Step step) {
        send.refill(step.send());
        receive.refill(step.receive());
        IntStream.range(0, sends.size())
                .forEach(i -> sends.get(i).unpack(step.sends().get(i)));
        IntStream.range(0, receives.size())
                .forEach(i -> receives.get(i).unpack(step.receives().get(i)));
    }

    record Side(@Nullable Parcel data, long count, @Nullable Blocks blocks) implements Serializable {
        @Nullable
        Span<?> open() {
            return data == null ? null : data.open();
        }

        void refill(@Nullable Span<?> span) {
            if (data != null && span != null) {
                data.unpack(span);
            }
        }
    }

    /** A reduction, as the relay can have it. */
    @FunctionalInterface
    interface Combination extends Serializable {
        Reduction open(Relay relay);
    }
}
