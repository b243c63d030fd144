package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** {@link Blocks} as the two C arrays of counts and offsets. It is rewritten only when the blocks change. */
final class BlockTable {
    private final HostAccess access;
    private @Nullable Block block;
    private @Nullable Blocks written;
    private long counts;
    private long offsets;

    BlockTable(HostAccess access) {
        this.access = access;
    }

    @SuppressWarnings("ReferenceEquality") // Comparing by value would cost as much as writing.
    void write(@Nullable Blocks blocks) {
        if (blocks == null || blocks == written) {
            return;
        }
        if (blocks.extent() > Integer.MAX_VALUE) {
            throw new Failure(
                    ErrorClass.COUNT,
                    "the blocks end at element " + blocks.extent() + ", beyond the " + Integer.MAX_VALUE
                            + " that one call can reach; pass a slice that starts nearer to them");
        }
        int half = blocks.size() * Integer.BYTES;
        dispose();
        Block room = access.borrow(2L * half);
        ByteBuffer memory = room.buffer();
        for (int rank = 0; rank < blocks.size(); rank++) {
            long count = blocks.count(rank);
            memory.putInt(rank * Integer.BYTES, (int) count);
            memory.putInt(half + rank * Integer.BYTES, count == 0 ? 0 : (int) blocks.offset(rank));
        }
        block = room;
        written = blocks;
        counts = room.address();
        offsets = counts + half;
    }

    long counts() {
        return counts;
    }

    long offsets() {
        return offsets;
    }

    void dispose() {
        if (block != null) {
            block.giveBack();
        }
        block = null;
        written = null;
    }
}
