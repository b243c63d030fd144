package org.backplane.mpi.libmpi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;

/**
 * Keeps a span in step with the copy that other ranks see, as MPI's separate memory model does (section 11.4). A third
 * copy, of what both had last time, tells which side has changed an element. No other element is written, because
 * another rank or thread may be doing so.
 */
final class Mirror {
    private static final int PIECE_BYTES = 1 << 14;

    private final int element;
    private final int step;
    private final List<byte[]> agreed = new ArrayList<>();
    private final Side own;
    private final Side theirs;

    /** Fills {@code open} from the span. The caller keeps both retained. */
    Mirror(Span<?> span, Memory open) {
        this.element = span.type().bytes();
        this.step = (int) Math.min(span.bytes(), (long) Math.max(1, PIECE_BYTES / element) * element);
        this.own = new Side(span.memory(), span.offset(), step);
        this.theirs = new Side(open, 0, step);
        try {
            for (long at = 0; at < span.bytes(); at += step) {
                int bytes = (int) Math.min(step, span.bytes() - at);
                own.read(at, bytes);
                theirs.write(own, at, 0, bytes);
                agreed.add(Arrays.copyOf(own.piece, bytes));
            }
        } catch (OutOfMemoryError e) {
            agreed.clear();
            throw new Failure(
                    ErrorClass.RESOURCE,
                    "the heap has no room for a copy of " + span + "; allocate the window instead",
                    e);
        }
    }

    synchronized void reconcile() {
        long at = 0;
        for (byte[] last : agreed) {
            own.read(at, last.length);
            theirs.read(at, last.length);
            // This rank's change wins over another's to the same element, which is a conflict in any case.
            pass(own, theirs, at, last);
            pass(theirs, own, at, last);
            at += last.length;
        }
    }

    /** Passes on the runs of elements that one side has changed. */
    private void pass(Side from, Side to, long at, byte[] last) {
        int length = last.length;
        int start = 0;
        while (start < length) {
            int mismatch = Arrays.mismatch(from.piece, start, length, last, start, length);
            if (mismatch < 0) {
                return;
            }
            start += mismatch - mismatch % element;
            int end = start + element;
            while (end < length && !Arrays.equals(from.piece, end, end + element, last, end, end + element)) {
                end += element;
            }
            to.write(from, at, start, end - start);
            System.arraycopy(from.piece, start, to.piece, start, end - start);
            System.arraycopy(from.piece, start, last, start, end - start);
            start = end;
        }
    }

    /** One of the two memories, with the piece of it that is being compared. */
    private static final class Side {
        final byte[] piece;
        private final Memory view;
        private final Memory memory;
        private final long offset;

        Side(Memory memory, long offset, int bytes) {
            this.piece = new byte[bytes];
            this.view = Span.of(piece).memory();
            this.memory = memory;
            this.offset = offset;
        }

        void read(long at, int bytes) {
            Memory.copyRetained(memory, offset + at, view, 0, bytes);
        }

        void write(Side from, long at, int start, int bytes) {
            Memory.copyRetained(from.view, start, memory, offset + at + start, bytes);
        }
    }
}
