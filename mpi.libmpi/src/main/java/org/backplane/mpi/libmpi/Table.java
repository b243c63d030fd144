package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** The C arrays that describe one side of a {@code v} or {@code w} form. They stay valid until the next are written. */
final class Table {
    long counts;
    long offsets;
    long types;

    /** Whether the counts of the last spans are of type {@code MPI_Count}. */
    boolean wideCounts;

    private final Library library;
    private final List<Long> madeTypes = new ArrayList<>(0);
    private @Nullable Block block;
    private @Nullable Blocks written;

    Table(Library library) {
        this.library = library;
    }

    /** Describes blocks. That takes no time if they are the last ones again. */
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
        ByteBuffer memory = renew(blocks.size());
        for (int rank = 0; rank < blocks.size(); rank++) {
            long count = blocks.count(rank);
            memory.putInt(rank * Integer.BYTES, (int) count);
            memory.putInt((int) (offsets - counts) + rank * Integer.BYTES, count == 0 ? 0 : (int) blocks.offset(rank));
        }
        written = blocks;
    }

    /**
     * Describes spans that lie at any addresses.
     *
     * @param wide whether an offset is an {@code MPI_Aint}, and not an {@code int}
     * @param degree the number of neighbours; Open MPI reads that many types in any call on a topology
     * @return the address from which the offsets count
     */
    long write(List<Span<?>> spans, long[] addresses, boolean wide, int degree) {
        wideCounts = wide && library.quirks.contains(Quirk.MISCOUNTS_NEIGHBOURS);
        int countBytes = wideCounts ? Long.BYTES : Integer.BYTES;
        int entries = Math.max(spans.size(), degree);
        ByteBuffer memory = renew(entries);
        for (int i = spans.size(); i < entries; i++) {
            putType(memory, i, library.type(WireType.BYTE));
        }
        long base = 0;
        for (int i = 0; i < spans.size(); i++) {
            if (spans.get(i).count() > 0 && (base == 0 || addresses[i] < base)) {
                base = addresses[i];
            }
        }
        base = base == 0 ? counts : base;
        for (int i = 0; i < spans.size(); i++) {
            Span<?> span = spans.get(i);
            int count = Library.count(span.count());
            long offset = count == 0 ? 0 : addresses[i] - base;
            long type = library.cutsPairs(span)
                    ? made(BytewisePair.of(library, span.type()).handle())
                    : library.type(span);
            if (!wide && offset > Integer.MAX_VALUE) {
                type = made(displaced(count, type, offset));
                count = 1;
                offset = 0;
            }
            int width = wide ? Long.BYTES : Integer.BYTES;
            Library.putHandle(memory, i * countBytes, countBytes, count);
            Library.putHandle(memory, (int) (offsets - counts) + i * width, width, offset);
            putType(memory, i, type);
        }
        return base;
    }

    void dispose() {
        if (block != null) {
            block.giveBack();
        }
        block = null;
        forget();
    }

    private void forget() {
        if (!madeTypes.isEmpty()) {
            madeTypes.forEach(type -> library.withHandle(type, library.c::MPI_Type_free));
            madeTypes.clear();
        }
        written = null;
    }

    private ByteBuffer renew(int entries) {
        forget();
        long column = (long) entries * Long.BYTES;
        Block room = block;
        if (room == null || room.bytes() < 3 * column) {
            dispose();
            room = library.access.borrow(3 * column);
            block = room;
        }
        counts = room.address();
        offsets = counts + column;
        types = offsets + column;
        return room.buffer();
    }

    private void putType(ByteBuffer memory, int index, long type) {
        Library.putHandle(memory, (int) (types - counts) + index * library.handleBytes, library.handleBytes, type);
    }

    private long made(long type) {
        madeTypes.add(type);
        return type;
    }

    private long displaced(int count, long element, long offset) {
        try (Arguments arguments = library.arguments()) {
            long made = arguments.handle(0);
            library.check(library.c.MPI_Type_create_hindexed(
                    1, arguments.ints(count), arguments.longs(offset), element, made));
            library.check(library.c.MPI_Type_commit(made));
            return arguments.handleAt(made);
        }
    }
}
