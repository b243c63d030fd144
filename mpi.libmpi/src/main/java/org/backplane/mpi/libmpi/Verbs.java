package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.WindowOp;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Reach;
import org.backplane.mpi.spi.WireType;

/** Picks the C function for a one-sided operation, and cuts one that is too much for it into pieces. */
final class Verbs {
    /** Libraries count the bytes of one operation in an {@code int}. */
    private static final int PIECE_BYTES = 1 << 30;

    /** What libraries with quirks take in one go. */
    private static final int SAFE_BYTES = 4096;

    private final Library library;
    private final Functions c;
    private final long win;
    private final int self;
    private final Flavor flavor;
    private final Extents extents;
    private final boolean botches;
    private final boolean overlooksGaps;
    private final boolean signs;

    Verbs(Library library, NativeWindowMaker.Made made, int self, Extents extents) {
        this.library = library;
        this.c = library.c;
        this.win = made.win();
        this.self = self;
        this.flavor = made.flavor();
        this.extents = extents;
        boolean remote = flavor == Flavor.PRIVATE || flavor == Flavor.DYNAMIC;
        this.botches = remote && library.quirks.contains(Quirk.BOTCHES_ATOMICS);
        this.overlooksGaps = remote && library.quirks.contains(Quirk.OVERLOOKS_GAPS);
        this.signs = remote && library.quirks.contains(Quirk.SIGNS_ATOMICS);
    }

    /** Whether {@link #issue} can give a request. With a layout, MPICH 4.0.2 completes one too early. */
    boolean hasRequest(Reach reach) {
        return reach.layout == null && flavor != Flavor.LONE && reach.elements().count() <= step(reach);
    }

    /** Starts an operation on the spans at some addresses. Unless it is 0, {@code request} is where a request goes. */
    void issue(Reach reach, long data, long expected, long result, long request) {
        Span<?> span = reach.elements();
        Layout<?> layout = reach.layout;
        long at = reach.displacement
                + (flavor == Flavor.DYNAMIC || flavor == Flavor.LONE ? extents.address(reach.target) : 0);
        if (reach.expected != null) {
            compareAndSwap(reach, data, expected, result, at);
        } else if (layout == null) {
            inPieces(reach, data, result, at, span.count(), request);
        } else if (needsRuns(reach)) {
            int size = span.type().bytes();
            layout.shape()
                    .forEachRun((offset, packed, bytes) ->
                            inPieces(reach, data + packed, result + packed, at + offset, bytes / size, 0));
        } else {
            try (Datatypes.Lease theirs = library.datatypes.lease(layout)) {
                int count = Library.count(span.count());
                library.check(call(reach, data, result, at, count, type(reach), 1, theirs.handle(), 0));
            }
        }
    }

    private void compareAndSwap(Reach reach, long data, long expected, long result, long at) {
        Span<?> span = reach.elements();
        int size = span.type().bytes();
        if (flavor == Flavor.LONE) {
            copy(at, result, size);
            if (view(result, size).equals(view(expected, size))) {
                copy(data, at, size);
            }
        } else if (botches && size == Long.BYTES && reach.target == self) {
            throw unsupported("compare and swap a long in this rank's own memory");
        } else {
            library.check(c.MPI_Compare_and_swap(data, expected, result, library.type(span), reach.target, at, win));
        }
    }

    /** A layout's datatype has the elements' own type, which is not the one that an unsigned operation needs. */
    private boolean needsRuns(Reach reach) {
        return flavor == Flavor.LONE
                || reach.elements().type().primitive() == null
                || isUnsigned(reach)
                || (botches && reach.op != null && reach.result != null);
    }

    private static boolean isUnsigned(Reach reach) {
        return reach.op == Op.UNSIGNED_MIN || reach.op == Op.UNSIGNED_MAX;
    }

    /** The most elements in one call. */
    private int step(Reach reach) {
        ElementType<?> element = reach.elements().type();
        if (reach.op != null && BytewisePair.hasGap(element)) {
            return overlooksGaps ? 1 : SAFE_BYTES / element.bytes();
        }
        return Math.max(
                1, (botches && reach.op != null && reach.result != null ? SAFE_BYTES : PIECE_BYTES) / element.bytes());
    }

    private void inPieces(Reach reach, long data, long result, long at, long count, long request) {
        ElementType<?> element = reach.elements().type();
        if (overlooksGaps && reach.op != null && element == Indexed.SHORT) {
            throw unsupported("accumulate " + element + " elements");
        }
        if (signs && isUnsigned(reach) && element.bytes() >= Integer.BYTES) {
            throw unsupported("accumulate " + element + " elements with " + reach.op);
        }
        // Plain bytes keep the libraries from packing around the gaps of pairs.
        boolean asBytes = element.primitive() == null
                && (reach.op == null
                        || (reach.op instanceof WindowOp
                                && BytewisePair.hasGap(element)
                                && library.quirks.contains(Quirk.GARBLES_REPLACED_PAIRS)));
        long type = asBytes ? library.type(WireType.BYTE) : type(reach);
        long step = count == 1 ? 1 : step(reach);
        for (long done = 0; done < count; done += step) {
            long offset = done * element.bytes();
            int units = (int) Math.min(step, count - done) * (asBytes ? element.bytes() : 1);
            if (flavor == Flavor.LONE) {
                alone(reach, data + offset, result + offset, at + offset, units, asBytes ? 1 : element.bytes());
            } else {
                library.check(
                        call(reach, data + offset, result + offset, at + offset, units, type, units, type, request));
            }
        }
    }

    private int call(
            Reach reach,
            long data,
            long result,
            long at,
            int count,
            long type,
            int theirCount,
            long theirType,
            long request) {
        int rank = reach.target;
        Reduction reduction = reach.op;
        if (reduction == null) {
            if (reach.result == null) {
                return request == 0
                        ? c.MPI_Put(data, count, type, rank, at, theirCount, theirType, win)
                        : c.MPI_Rput(data, count, type, rank, at, theirCount, theirType, win, request);
            }
            return request == 0
                    ? c.MPI_Get(result, count, type, rank, at, theirCount, theirType, win)
                    : c.MPI_Rget(result, count, type, rank, at, theirCount, theirType, win, request);
        }
        long op = reduction instanceof Op predefined
                ? library.op(predefined)
                : library.value(reduction == WindowOp.REPLACE ? Constant.MPI_REPLACE : Constant.MPI_NO_OP);
        if (reach.result == null) {
            return request == 0
                    ? c.MPI_Accumulate(data, count, type, rank, at, theirCount, theirType, op, win)
                    : c.MPI_Raccumulate(data, count, type, rank, at, theirCount, theirType, op, win, request);
        }
        long from = reach.data == null ? 0 : data;
        int given = reach.data == null ? 0 : count;
        if (request != 0) {
            return c.MPI_Rget_accumulate(
                    from, given, type, result, count, type, rank, at, theirCount, theirType, op, win, request);
        }
        return count == 1 && theirType == type && reach.elements().type().primitive() != null
                ? c.MPI_Fetch_and_op(from, result, type, rank, at, op, win)
                : c.MPI_Get_accumulate(
                        from, given, type, result, count, type, rank, at, theirCount, theirType, op, win);
    }

    /** Does at once what the library would. A lone rank has one access epoch, whose threads take turns. */
    private void alone(Reach reach, long data, long result, long target, int count, int size) {
        if (reach.result != null) {
            copy(target, result, count * size);
        }
        if (reach.op instanceof Op op) {
            library.check(c.MPI_Reduce_local(data, target, count, type(reach), library.op(op)));
        } else if (reach.data != null) {
            copy(data, target, count * size);
        }
    }

    private long type(Reach reach) {
        return reach.op instanceof Op op ? library.type(reach.elements(), op) : library.type(reach.elements());
    }

    private void copy(long from, long to, int bytes) {
        view(to, bytes).put(view(from, bytes));
    }

    private ByteBuffer view(long address, int bytes) {
        return library.access.ffi().view(address, bytes);
    }

    private static Failure unsupported(String what) {
        return new Failure(
                ErrorClass.UNSUPPORTED,
                "this library cannot " + what
                        + " through this kind of window; allocate the window on one host, or use another type");
    }
}
