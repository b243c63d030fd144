package org.backplane.mpi.compat;

import java.util.Arrays;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.jspecify.annotations.Nullable;

/** One side of a collective call. It is looked at only on the ranks that use it, and may hold nulls on the others. */
public final class Part {
    private final @Nullable Object buffer;
    private final long offset;
    private final @Nullable Type type;
    private final int count;
    private final int @Nullable [] counts;
    private final int @Nullable [] displacements;
    private final boolean varies;

    private Part(
            @Nullable Object buffer,
            long offset,
            @Nullable Type type,
            int count,
            int @Nullable [] counts,
            int @Nullable [] displacements,
            boolean varies) {
        this.buffer = buffer;
        this.offset = offset;
        this.type = type;
        this.count = count;
        this.counts = counts;
        this.displacements = displacements;
        this.varies = varies;
    }

    /** The same number of items for each peer, from an offset in bytes. */
    public static Part even(@Nullable Object buffer, long offset, int count, @Nullable Type type) {
        return new Part(buffer, offset, type, count, null, null, false);
    }

    /** A block of items for each peer. */
    public static Part varying(
            @Nullable Object buffer,
            long offset,
            int @Nullable [] counts,
            int @Nullable [] displacements,
            @Nullable Type type) {
        return new Part(buffer, offset, type, 0, counts, displacements, true);
    }

    boolean varies() {
        return varies;
    }

    Span<Object> span(int peers) {
        if (!varies) {
            return type().span(buffer, offset, (long) count * peers);
        }
        return isSelected(peers)
                ? type().derive(item -> item.indexed(each(counts, peers, 1), each(displacements, peers, 1)))
                        .span(buffer, offset, 1)
                : type().span(buffer, offset, blocks(peers, 1).extent());
    }

    /** The blocks within what {@link #span} gave, which may since have been given another element type. */
    Blocks blocks(int peers, Span<?> span) {
        long scale = type().layout().size() / span.type().bytes();
        return isSelected(peers) ? Blocks.of(each(counts, peers, scale)) : blocks(peers, scale);
    }

    static long[] each(int @Nullable [] values, int peers, long scale) {
        if (values == null || values.length < peers) {
            throw Refusal.of(
                    ErrorClass.COUNT, "there must be a count and a displacement for each of " + peers + " ranks");
        }
        return Type.longs(Arrays.copyOf(values, peers), scale);
    }

    /**
     * Whether the span is just the blocks, one after the other. It cannot be all the items up to the last block if they
     * interleave, as the tiles of a matrix do, or if a block lies before the offset.
     */
    private boolean isSelected(int peers) {
        return !type().isSolid() || Arrays.stream(each(displacements, peers, 1)).anyMatch(place -> place < 0);
    }

    private Blocks blocks(int peers, long scale) {
        return Blocks.at(each(counts, peers, scale), each(displacements, peers, scale));
    }

    private Type type() {
        return Refusal.ifNull(type, ErrorClass.TYPE, "datatype");
    }
}
