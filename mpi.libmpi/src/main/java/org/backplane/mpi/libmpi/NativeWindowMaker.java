package org.backplane.mpi.libmpi;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.backplane.memory.Span;
import org.backplane.memory.host.Block;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WindowHandle;
import org.backplane.mpi.spi.WindowMaker;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * Makes windows. Displacements count bytes. Once a window exists, its ranks gather each other's sizes, so that an
 * access is checked where it starts: libraries leave that out, or end the job.
 */
final class NativeWindowMaker implements WindowMaker {
    /** Some libraries put each rank's memory right behind the last one's, whatever its alignment. */
    private static final int LINE = 64;

    /** The most that one {@code MPI_Win} takes while it is being made. */
    private static final int COMMUNICATORS = 3;

    private static final int ZEROS = 1 << 16;

    /** A library that is wrongly told these may look for memory in the wrong place, or take a path that crashes. */
    private static final Set<String> UNSAFE_HINTS = Set.of("same_size", "acc_single_intrinsic");

    private final NativeContext context;
    private final Library library;
    private final Functions c;

    NativeWindowMaker(NativeContext context) {
        this.context = context;
        this.library = context.library;
        this.c = library.c;
    }

    @Override
    public WindowHandle over(Span<?> memory, Map<String, String> hints) {
        try (Info info = info(hints)) {
            new NativeStructure(context).requireRoom(COMMUNICATORS);
            ExposedSpan exposed = new ExposedSpan(library, memory);
            long address = exposed.address();
            long bytes = memory.bytes();
            try {
                Made made = create(address, bytes, info);
                return new NativeWindow(context, made, gather(bytes, address, exposed.isIndirect()), exposed);
            } catch (Failure failure) {
                exposed.release();
                throw failure;
            }
        }
    }

    @Override
    public WindowHandle allocate(long bytes, boolean shared, Map<String, String> hints) {
        try (Info info = info(hints)) {
            new NativeStructure(context).requireRoom(COMMUNICATORS);
            Headroom headroom = new Headroom(exchange(Headroom.of(library, bytes)));
            headroom.requireMemory();
            Optional<String> shortage = headroom.shortage();
            if (shortage.isPresent() && !shared) {
                return unshared(bytes, info);
            }
            boolean oneHost = (shared || prefersShared()) && isOnOneHost();
            if (shared && !oneHost) {
                throw new Failure(
                        ErrorClass.COMMUNICATOR,
                        "the ranks are on several hosts, and cannot share memory; use a communicator from splitShared");
            }
            if (shortage.isPresent()) {
                throw new Failure(ErrorClass.RESOURCE, shortage.get() + "; enlarge that, or use allocateWindow");
            }
            Allocated own = zeros(bytes, oneHost, info.handle());
            Extents extents = gather(bytes, own.address, false);
            long[] addresses = new long[context.size()];
            for (int rank = 0; rank < addresses.length; rank++) {
                addresses[rank] = rank == context.rank() ? own.address : shared ? locate(own.made.win(), rank) : 0;
            }
            return new NativeWindow(context, own.made, extents, new WindowMemory(library, addresses, extents, null));
        }
    }

    @Override
    public WindowHandle dynamic(Map<String, String> hints) {
        try (Info info = info(hints)) {
            new NativeStructure(context).requireRoom(2 * COMMUNICATORS);
            Made made = byAddress(info);
            boolean oneHost = prefersShared() && isOnOneHost();
            Made lists = zeros(Attachments.BYTES, oneHost, library.value(Constant.MPI_INFO_NULL)).made;
            return new NativeWindow(context, made, gather(0, 0, false), new Attachments(context, made, lists));
        }
    }

    /** Allocates a window in memory of our own. */
    private WindowHandle unshared(long bytes, Info info) {
        Block block = Staging.borrow(library, Math.max(bytes, LINE));
        Made made;
        try {
            clear(block.address(), bytes);
            made = create(block.address(), bytes, info);
        } catch (Failure failure) {
            block.giveBack();
            throw failure;
        }
        Extents extents = gather(bytes, block.address(), false);
        long[] addresses = new long[context.size()];
        addresses[context.rank()] = block.address();
        return new NativeWindow(context, made, extents, new WindowMemory(library, addresses, extents, block));
    }

    private Made create(long address, long bytes, Info info) {
        if (!isLone() && !library.quirks.contains(Quirk.MISPLACES_WINDOW)) {
            return make(Flavor.PRIVATE, (comm, win) -> c.MPI_Win_create(address, bytes, 1, info.handle(), comm, win));
        }
        Made made = byAddress(info);
        library.check(bytes == 0 || isLone() ? 0 : c.MPI_Win_attach(made.win(), address, bytes));
        return made;
    }

    private Made byAddress(Info info) {
        return isLone()
                ? new Made(zeros(0, true, info.handle()).made.win(), Flavor.LONE, null, System.nanoTime())
                : make(Flavor.DYNAMIC, (comm, win) -> c.MPI_Win_create_dynamic(info.handle(), comm, win));
    }

    /** Makes a window of zeros, which the other ranks must not touch before the next collective call. */
    private Allocated zeros(long bytes, boolean shared, long info) {
        long padded = (Math.max(bytes, 1) + LINE - 1) & -LINE;
        try (Arguments arguments = library.arguments()) {
            long base = arguments.room(Long.BYTES);
            Made made = shared
                    ? make(Flavor.SHARED, (comm, win) -> c.MPI_Win_allocate_shared(padded, 1, info, comm, base, win))
                    : make(Flavor.PRIVATE, (comm, win) -> c.MPI_Win_allocate(padded, 1, info, comm, base, win));
            long address = arguments.pointerAt(base);
            clear(address, bytes);
            return new Allocated(made, address);
        }
    }

    private void clear(long address, long bytes) {
        byte[] zeros = new byte[(int) Math.min(bytes, ZEROS)];
        for (long done = 0; done < bytes; done += ZEROS) {
            int piece = (int) Math.min(bytes - done, ZEROS);
            library.access.ffi().view(address + done, piece).put(zeros, 0, piece);
        }
    }

    private Made make(Flavor flavor, Constructor constructor) {
        NativeContext own =
                library.quirks.contains(Quirk.BORROWS_COMMUNICATOR) ? new NativeStructure(context).duplicate() : null;
        try {
            long win = library.askHandle(made -> constructor.call((own != null ? own : context).handle, made));
            library.check(c.MPI_Win_set_errhandler(win, library.value(Constant.MPI_ERRORS_RETURN)));
            return new Made(win, flavor, own, System.nanoTime());
        } catch (Failure failure) {
            if (own != null) {
                own.free();
            }
            throw failure;
        }
    }

    private Info info(Map<String, String> hints) {
        Map<String, String> safe = new LinkedHashMap<>(hints);
        safe.keySet().removeAll(UNSAFE_HINTS);
        return Info.of(library, safe);
    }

    private long locate(long win, int rank) {
        try (Arguments arguments = library.arguments()) {
            long base = arguments.room(Long.BYTES);
            long unused = arguments.room(2 * Long.BYTES);
            library.check(c.MPI_Win_shared_query(win, rank, unused, unused + Long.BYTES, base));
            return arguments.pointerAt(base);
        }
    }

    private boolean prefersShared() {
        return library.quirks.contains(Quirk.BOTCHES_ATOMICS) || library.quirks.contains(Quirk.OVERLOOKS_GAPS);
    }

    private boolean isLone() {
        return context.size() == 1 && library.quirks.contains(Quirk.REFUSES_LONE_WINDOW);
    }

    private boolean isOnOneHost() {
        Context host = Objects.requireNonNull(new NativeStructure(context).splitShared(0));
        int here = host.size();
        host.free();
        return here == context.size();
    }

    private Extents gather(long bytes, long address, boolean indirect) {
        return new Extents(exchange(bytes, address, indirect ? 1 : 0));
    }

    /** Gives every rank the {@link Extents#EACH} numbers of all. */
    private long[] exchange(long... numbers) {
        long[] told = new long[Extents.EACH * context.size()];
        try (Arguments arguments = library.arguments()) {
            long own = arguments.longs(numbers);
            long all = arguments.longs(told);
            long type = library.type(WireType.LONG);
            library.check(c.MPI_Allgather(own, Extents.EACH, type, all, Extents.EACH, type, context.handle));
            arguments.view(all, told.length * Long.BYTES).asLongBuffer().get(told);
        }
        return told;
    }

    /** An {@code MPI_Win}, with its communicator if it has one to itself, and the time of its making. */
    record Made(long win, Flavor flavor, @Nullable NativeContext own, long time) {
        /** Returns the error code. */
        int free(Library library) {
            int code = library.withHandle(win, library.c::MPI_Win_free);
            if (code == 0 && own != null) {
                own.free();
            }
            return code;
        }
    }

    private record Allocated(Made made, long address) {}

    /** A C call that stores a new window at {@code made}. */
    @FunctionalInterface
    private interface Constructor {
        int call(long comm, long made);
    }
}
