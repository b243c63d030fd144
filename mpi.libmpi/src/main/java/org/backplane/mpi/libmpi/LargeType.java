package org.backplane.mpi.libmpi;

import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * The datatype that stands for all of a span which has more elements than an {@code int} counts. One thread uses it.
 */
final class LargeType {
    private final Library library;
    private Datatypes.@Nullable Lease lease;

    LargeType(Library library) {
        this.library = library;
    }

    /** The count that goes with {@link #of}. */
    static int count(Span<?> span) {
        return count(span.count());
    }

    static int count(long elements) {
        return elements <= Integer.MAX_VALUE ? (int) elements : 1;
    }

    /** The datatype for a span of any size, which is valid until the next is asked for. */
    long of(Span<?> span) {
        return span.count() <= Integer.MAX_VALUE ? library.type(span) : lease(span.type(), span.count());
    }

    /** As {@link #of}, for a span that is taken as bytes. */
    long ofBytes(long bytes) {
        return bytes <= Integer.MAX_VALUE ? library.type(WireType.BYTE) : lease(ElementType.BYTE, bytes);
    }

    void dispose() {
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }

    private long lease(ElementType<?> type, long count) {
        dispose();
        lease = library.datatypes.lease(Layout.of(type).contiguous(count));
        return lease.handle();
    }
}
