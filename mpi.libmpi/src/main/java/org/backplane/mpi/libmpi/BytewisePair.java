package org.backplane.mpi.libmpi;

import org.backplane.memory.ElementType;
import org.backplane.mpi.spi.WireType;

/** The way around {@link Quirk#CUTS_PAIRS}: a datatype of the same bytes as a pair, which can be cut anywhere. */
record BytewisePair(Library library, long handle) implements AutoCloseable {
    /** Whether an element is a value and an index with a gap. */
    static boolean hasGap(ElementType<?> element) {
        return WireType.payload(element) != element.bytes();
    }

    static BytewisePair of(Library library, ElementType<?> pair) {
        Functions c = library.c;
        try (Arguments arguments = library.arguments()) {
            long lengths = arguments.ints(WireType.payload(pair) - Integer.BYTES, Integer.BYTES);
            long offsets = arguments.ints(0, pair.bytes() / 2);
            long fields = library.askHandle(
                    made -> c.MPI_Type_indexed(2, lengths, offsets, library.type(WireType.BYTE), made));
            try {
                long padded = arguments.handle(0);
                library.check(c.MPI_Type_create_resized(fields, 0, pair.bytes(), padded));
                library.check(c.MPI_Type_commit(padded));
                return new BytewisePair(library, arguments.handleAt(padded));
            } finally {
                library.withHandle(fields, c::MPI_Type_free);
            }
        }
    }

    @Override
    public void close() {
        library.withHandle(handle, library.c::MPI_Type_free);
    }
}
