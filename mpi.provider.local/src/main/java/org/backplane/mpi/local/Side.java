package org.backplane.mpi.local;

import java.util.List;
import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Blocks;
import org.jspecify.annotations.Nullable;

/** What one rank sends, or receives, in a collective call: one block for all its peers, or a block for each. */
final class Side {
    private @Nullable Span<?> span;
    private @Nullable Blocks blocks;
    private long count;
    private boolean divided;

    /** In a {@code w} form, a span for each block. */
    List<Span<?>> spans = List.of();

    void describe(@Nullable Span<?> span, long count, @Nullable Blocks blocks, boolean divided) {
        this.span = span;
        this.count = count;
        this.blocks = blocks;
        this.divided = divided;
    }

    /** Lets go of the user's memory. */
    void clear() {
        span = null;
        if (!spans.isEmpty()) {
            spans = List.of();
        }
    }

    boolean isPresent() {
        return span != null;
    }

    boolean hasSpanOf(Side other) {
        return span != null && span == other.span;
    }

    Memory memory() {
        return Objects.requireNonNull(span).memory();
    }

    /** Where in {@link #memory()} an element is. */
    long offset(long index) {
        Span<?> present = Objects.requireNonNull(span);
        return present.offset() + index * present.type().bytes();
    }

    /** The index of the first element for a rank. */
    long start(int rank) {
        return blocks != null ? blocks.offset(rank) : divided ? rank * count : 0;
    }

    /** The number of elements for a rank. */
    long count(int rank) {
        return blocks != null ? blocks.count(rank) : count;
    }

    /** The number of elements from the first to the last, if there are so many ranks. */
    long extent(int ranks) {
        return blocks != null ? blocks.extent() : divided ? ranks * count : count;
    }
}
