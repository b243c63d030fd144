package org.backplane.mpi.libmpi;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.memory.spi.SelectedMemory;
import org.backplane.memory.spi.Shape;

/** The committed datatypes of the layouts that were used last. It is thread-safe. */
final class Datatypes {
    private static final int MOST = 128;

    /** Shorter runs are packed in loops, which is quicker than what libraries do. */
    private static final int SHORTEST_RUN = 64;

    private static final int SHORTEST_MESSAGE = 4096;

    private final Library library;

    /** The least recently used comes first. */
    private final Map<Layout<?>, Lease> cache = new LinkedHashMap<>(MOST, 1, true);

    /** By size, the datatypes of users' own element types. A program has few. */
    private final Map<Integer, Lease> opaque = new HashMap<>();

    Datatypes(Library library) {
        this.library = library;
    }

    /**
     * The datatype of a layout, with the same elements, bounds and order. Close the lease once, when the call that
     * takes the handle has returned: MPI itself keeps a datatype for the operations and views that still use it.
     */
    synchronized Lease lease(Layout<?> layout) {
        Lease lease = cache.get(layout);
        if (lease == null) {
            lease = new Lease(DatatypeBuilder.commit(library, layout));
            cache.put(layout, lease);
            shrinkTo(MOST);
        }
        lease.users++;
        return lease;
    }

    /** The datatype that has all the bytes of an element. It stays until {@link #clear}. */
    synchronized long opaque(ElementType<?> element) {
        Lease lease = opaque.get(element.bytes());
        if (lease == null) {
            lease = lease(Layout.of(ElementType.BYTE).contiguous(element.bytes()));
            opaque.put(element.bytes(), lease);
        }
        return lease.handle;
    }

    /**
     * Whether a selection is better given to the library as a datatype than packed. Structs and pairs never are, since
     * a library may cut a message within one of their fields, as in {@link Quirk#CUTS_PAIRS}.
     */
    static boolean suitsMessage(Span<?> span, SelectedMemory selected) {
        Shape shape = selected.layout().shape();
        return span.bytes() == selected.bytes()
                && span.bytes() >= SHORTEST_MESSAGE
                && span.bytes() / shape.pieces() >= SHORTEST_RUN
                && shape.isAscending()
                && span.type().equals(selected.layout().type())
                && span.type().primitive() != null
                && shape.alignment() == span.type().bytes();
    }

    /** Frees every datatype, as soon as it is not leased. */
    synchronized void clear() {
        opaque.values().forEach(Lease::close);
        opaque.clear();
        shrinkTo(0);
    }

    private void shrinkTo(int size) {
        for (Iterator<Lease> eldest = cache.values().iterator(); cache.size() > size; eldest.remove()) {
            eldest.next().close();
        }
    }

    /** The use of a datatype. All users of one share the object, so that a lease allocates nothing. */
    final class Lease implements AutoCloseable {
        private final long handle;

        /** The cache is one of them. */
        private int users = 1;

        private Lease(long handle) {
            this.handle = handle;
        }

        long handle() {
            return handle;
        }

        @Override
        public void close() {
            synchronized (Datatypes.this) {
                if (--users == 0) {
                    library.withHandle(handle, library.c::MPI_Type_free);
                }
            }
        }
    }
}
