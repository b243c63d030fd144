package org.backplane.mpi.libmpi;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WireType;

/**
 * The spans that are attached to a dynamic window. Libraries write to any address that they are given, so each rank
 * lists its spans in a second window, where an origin looks before it reaches for one. The list also counts the epochs
 * that have read it and are still open; a detached span is let go only when there are none.
 */
final class Attachments implements Backing {
    private static final int MOST = 4096;

    // A list is the number of its readers, the number of its spans, and the address and size of each, in rising order.
    private static final int READERS = 0;
    private static final int COUNT = Long.BYTES;
    private static final int SPANS = 2 * Long.BYTES;

    static final int BYTES = SPANS + MOST * 2 * Long.BYTES;

    private final Library library;
    private final Functions c;
    private final int self;
    private final long win;
    private final boolean lone;
    private final NativeWindowMaker.Made listing;
    private final long lists;
    private final long longs;

    /** A process may lock a rank only once, so its threads take turns. */
    private final ReentrantLock turn = new ReentrantLock();

    private final NavigableMap<Long, Span<?>> attached = new TreeMap<>();

    /** Those that an open epoch may still use. */
    private final NavigableMap<Long, Span<?>> detached = new TreeMap<>();

    Attachments(NativeContext context, NativeWindowMaker.Made window, NativeWindowMaker.Made listing) {
        this.library = context.library;
        this.c = library.c;
        this.self = context.rank();
        this.win = window.win();
        this.lone = window.flavor() == Flavor.LONE;
        this.listing = listing;
        this.lists = listing.win();
        this.longs = library.type(WireType.LONG);
    }

    /** With {@code quiet}, no operation can be on its way here from an epoch that has ended. */
    long attach(Span<?> span, boolean quiet) {
        long address = library.access.address(span);
        if (address == 0) {
            throw new Failure(
                    ErrorClass.BUFFER,
                    "the span of " + span + " has no fixed address; attach an aligned slice of an Allocation or of a"
                            + " direct buffer, that is not empty");
        }
        turn.lock();
        try {
            refuseOverlap(attached, address, span, "is attached; detach that first");
            if (attached.size() == MOST) {
                throw new Failure(
                        ErrorClass.RESOURCE, "a rank can attach " + MOST + " spans; attach fewer, larger ones");
            }
            if (!detached.isEmpty()) {
                publish(quiet ? detached() : List.of());
            }
            Span<?> former = detached.get(address);
            boolean again = former != null && former.bytes() == span.bytes();
            if (!again) {
                refuseOverlap(detached, address, span, "an open epoch may still use; attach it after that epoch");
            }
            Staging.retain(span);
            int code = again || lone ? 0 : c.MPI_Win_attach(win, address, span.bytes());
            if (code != 0) {
                span.memory().release();
                throw library.failure(code);
            }
            if (again) {
                Objects.requireNonNull(detached.remove(address)).memory().release();
            }
            attached.put(address, span);
            publish(quiet ? detached() : List.of());
            return address;
        } finally {
            turn.unlock();
        }
    }

    void detach(long address, boolean quiet) {
        turn.lock();
        try {
            Span<?> span = attached.remove(address);
            if (span == null) {
                throw new Failure(
                        ErrorClass.ARGUMENT,
                        "no span is attached at address " + address + "; pass what attach returned");
            }
            detached.put(address, span);
            publish(quiet ? detached() : List.of());
        } finally {
            turn.unlock();
        }
    }

    /** The addresses of the spans that are detached, but have not been let go. */
    List<Long> detached() {
        turn.lock();
        try {
            return List.copyOf(detached.keySet());
        } finally {
            turn.unlock();
        }
    }

    /** Lets go, if it can, of spans that were detached before a fence that has now passed. */
    void tidy(List<Long> settled) {
        turn.lock();
        try {
            publish(settled);
        } finally {
            turn.unlock();
        }
    }

    /** A rank's list. With {@code join}, the caller becomes one of its readers until it {@linkplain #leave leaves}. */
    long[] read(int rank, boolean join) {
        turn.lock();
        try (Arguments arguments = library.arguments()) {
            long count = arguments.longs(0);
            lock(rank);
            try {
                if (join) {
                    add(arguments, rank, 1);
                }
                library.check(c.MPI_Get(count, 1, longs, rank, COUNT, 1, longs, lists));
                library.check(c.MPI_Win_flush(rank, lists));
                long[] list = new long[2 * (int) arguments.pointerAt(count)];
                long spans = arguments.longs(list);
                library.check(c.MPI_Get(spans, list.length, longs, rank, SPANS, list.length, longs, lists));
                library.check(c.MPI_Win_flush(rank, lists));
                arguments.view(spans, list.length * Long.BYTES).asLongBuffer().get(list);
                return list;
            } finally {
                library.check(c.MPI_Win_unlock(rank, lists));
            }
        } finally {
            turn.unlock();
        }
    }

    void leave(int rank) {
        turn.lock();
        try (Arguments arguments = library.arguments()) {
            lock(rank);
            try {
                add(arguments, rank, -1);
            } finally {
                library.check(c.MPI_Win_unlock(rank, lists));
            }
        } finally {
            turn.unlock();
        }
    }

    /** Whether some bytes lie within one span of a list. */
    static boolean covers(long[] list, long address, long bytes) {
        int low = 0;
        int high = list.length / 2;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (list[2 * middle] <= address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low > 0 && bytes <= list[2 * low - 1] - (address - list[2 * low - 2]);
    }

    @Override
    public void release() {
        spans().forEach(span -> span.memory().release());
        attached.clear();
        detached.clear();
        library.check(listing.free(library));
    }

    @Override
    public List<Object> abandon() {
        if (library.quirks.contains(Quirk.WANTS_WINDOWS_FREED)) {
            new LastCalls(library, lists).free(listing.time(), false);
        }
        return spans().map(span -> span.memory().base()).toList();
    }

    private Stream<Span<?>> spans() {
        return Stream.concat(attached.values().stream(), detached.values().stream());
    }

    /** Writes this rank's list, and lets go of some detached spans if nobody has an older one. */
    private void publish(List<Long> settled) {
        long[] list = LongStream.concat(
                        LongStream.of(attached.size()),
                        attached.entrySet().stream()
                                .flatMapToLong(entry -> LongStream.of(
                                        entry.getKey(), entry.getValue().bytes())))
                .toArray();
        try (Arguments arguments = library.arguments()) {
            long readers = arguments.longs(0);
            long listed = arguments.longs(list);
            lock(self);
            try {
                library.check(c.MPI_Put(listed, list.length, longs, self, COUNT, list.length, longs, lists));
                library.check(c.MPI_Get(readers, 1, longs, self, READERS, 1, longs, lists));
            } finally {
                library.check(c.MPI_Win_unlock(self, lists));
            }
            for (long address : arguments.pointerAt(readers) == 0 ? settled : List.<Long>of()) {
                if (detached.containsKey(address)) {
                    library.check(lone ? 0 : c.MPI_Win_detach(win, address));
                    Objects.requireNonNull(detached.remove(address)).memory().release();
                }
            }
        }
    }

    private void lock(int rank) {
        library.check(c.MPI_Win_lock(library.intValue(Constant.MPI_LOCK_EXCLUSIVE), rank, 0, lists));
    }

    private void add(Arguments arguments, int rank, int readers) {
        library.check(c.MPI_Accumulate(
                arguments.longs(readers), 1, longs, rank, READERS, 1, longs, library.value(Constant.MPI_SUM), lists));
    }

    private static void refuseOverlap(NavigableMap<Long, Span<?>> spans, long address, Span<?> span, String problem) {
        Map.Entry<Long, Span<?>> below = spans.lowerEntry(address + span.bytes());
        if (below != null && below.getKey() + below.getValue().bytes() > address) {
            throw new Failure(ErrorClass.BUFFER, "the span of " + span + " overlaps one that " + problem);
        }
    }
}
