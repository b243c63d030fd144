package org.backplane.mpi.relay;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.spi.Collective;
import org.backplane.mpi.spi.Step;
import org.jspecify.annotations.Nullable;

/** A collective call in the caller: what of its spans goes to the relay, and what comes back. */
record RemoteStep(RemoteContext context, Step step, Consignment.@Nullable Combination op) {
    RemoteStep(RemoteContext context, Step step) {
        this(context, step, step.op() == null ? null : context.backend.reductions.lend(step.op()));
    }

    /** Copies the data as it is now. */
    Consignment consign() {
        Span<?> send = step.send();
        Span<?> receive = step.receive();
        boolean inPlace = send == receive;
        // The block of a neighbour that is missing stays as it was.
        boolean preserved = inPlace || step.kind().flow() == Collective.Flow.AMONG_NEIGHBOURS;
        Function<Span<?>, Parcel> target = preserved ? Parcel::of : Parcel::roomFor;
        long sent = used(true).extent();
        long received = Math.max(used(false).extent(), inPlace ? sent : 0);
        return new Consignment(
                step.kind(),
                new Consignment.Side(
                        send == null || inPlace ? null : Parcel.of(start(send, sent)),
                        step.sendCount(),
                        step.sendBlocks()),
                new Consignment.Side(
                        receive == null ? null : target.apply(start(receive, received)),
                        step.receiveCount(),
                        step.receiveBlocks()),
                inPlace,
                op,
                step.root(),
                step.sends().stream().map(Parcel::of).toList(),
                step.receives().stream().map(target).toList());
    }

    /** Changes only the elements that the call has received. */
    void deliver(List<Parcel> results) {
        Span<?> receive = step.receive();
        if (receive == null) {
            IntStream.range(0, results.size())
                    .forEach(i -> results.get(i).unpack(step.receives().get(i)));
        } else if (!receive.isReadOnly()) {
            Blocks blocks = used(false);
            IntStream.range(0, blocks.size())
                    .forEach(i -> results.get(0).unpack(receive, blocks.offset(i), blocks.count(i)));
        }
    }

    private Blocks used(boolean sent) {
        Blocks blocks = sent ? step.sendBlocks() : step.receiveBlocks();
        return blocks != null
                ? blocks
                : Blocks.of((sent ? step.sendCount() : step.receiveCount()) * context.blocks(step.kind(), sent));
    }

    private static Span<?> start(Span<?> span, long count) {
        return span.slice(0, Math.min(count, span.count()));
    }
}
