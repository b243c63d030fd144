package org.backplane.mpi.spi;

import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Reduction;
import org.jspecify.annotations.Nullable;

/**
 * The arguments of a collective call, as one value. They mean what those of {@link Channel#collective(Collective, Span,
 * long, Blocks, Span, long, Blocks, Reduction, int)} do.
 *
 * @param sends in a {@code w} form, the span for each peer or destination, and else empty
 * @param receives in a {@code w} form, the span for each peer or source, and else empty
 */
public record Step(
        Collective kind,
        @Nullable Span<?> send,
        long sendCount,
        @Nullable Blocks sendBlocks,
        @Nullable Span<?> receive,
        long receiveCount,
        @Nullable Blocks receiveBlocks,
        @Nullable Reduction op,
        int root,
        List<Span<?>> sends,
        List<Span<?>> receives) {
    /** Any form but the {@code w} one. */
    public static Step of(
            Collective kind,
            @Nullable Span<?> send,
            long sendCount,
            @Nullable Blocks sendBlocks,
            @Nullable Span<?> receive,
            long receiveCount,
            @Nullable Blocks receiveBlocks,
            @Nullable Reduction op,
            int root) {
        return new Step(
                kind,
                send,
                sendCount,
                sendBlocks,
                receive,
                receiveCount,
                receiveBlocks,
                op,
                root,
                List.of(),
                List.of());
    }

    /** A {@code w} form, in which no span that receives overlaps any other. */
    public static Step listed(Collective kind, List<Span<?>> sends, List<Span<?>> receives) {
        return new Step(kind, null, 0, null, null, 0, null, null, 0, sends, receives);
    }
}
