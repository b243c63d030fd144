package org.backplane.mpi.libmpi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.backplane.memory.Span;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Passage;
import org.backplane.mpi.spi.Reach;
import org.backplane.mpi.spi.Transfer;
import org.backplane.mpi.spi.WindowHandle;
import org.jspecify.annotations.Nullable;

/** An access epoch on an {@code MPI_Win}. */
final class NativePassage implements Passage {
    /** Within a lock, operations are completed on this side as soon as they hold this much. */
    private static final long FLUSH_FROM = 16 << 20;

    /** MPI has no such call in other epochs, which refuse to go on from here. */
    private static final long MOST_HELD = 1 << 30;

    private final NativeWindow window;
    private final Library library;
    private final Functions c;
    private final long win;
    final Kind kind;
    final int locked;
    private final Staging staging;
    private final Verbs verbs;

    /** In a dynamic window, the lists of attachments that this epoch has read, by rank. */
    private @Nullable Map<Integer, long[]> lists;

    /** How an epoch ends. */
    enum Kind {
        FENCE,
        START,
        LOCK
    }

    NativePassage(NativeWindow window, Kind kind, int locked) {
        this.window = window;
        this.library = window.library;
        this.c = library.c;
        this.win = window.win;
        this.kind = kind;
        this.locked = locked;
        this.staging = window.begin(this);
        this.verbs = window.verbs;
    }

    @Override
    public boolean isAttached(int target, long address, long bytes) {
        if (lists == null) {
            lists = new HashMap<>();
        }
        long[] known = lists.get(target);
        if (known != null && Attachments.covers(known, address, bytes)) {
            return true;
        }
        long[] list = ((Attachments) window.backing).read(target, known == null);
        lists.put(target, list);
        return Attachments.covers(list, address, bytes);
    }

    @Override
    public void perform(Reach reach) {
        makeRoom();
        long data = lend(reach.data, reach, false);
        long expected = lend(reach.expected, reach, false);
        long result = lend(reach.result, reach, true);
        try {
            verbs.issue(reach, data, expected, result, 0);
        } catch (Failure failure) {
            staging.discardResult(reach.result);
            throw failure;
        }
    }

    @Override
    public Transfer start(Reach reach) {
        Span<?> span = reach.elements();
        if (!verbs.hasRequest(reach) || window.mayOverlap(span, reach)) {
            perform(reach);
            flush(reach.target, true);
            return WindowTransfer.completed(span, reach.target);
        }
        makeRoom();
        long data = lend(reach.data, reach, false);
        Operand operand = reach.result == null ? null : new Operand(library.access);
        try {
            long result = operand == null ? 0 : operand.lend(span, span.count(), false);
            long request = library.askHandle(made -> {
                verbs.issue(reach, data, 0, result, made);
                return 0;
            });
            return new WindowTransfer(request, span, operand, reach.target);
        } catch (Failure failure) {
            if (operand != null) {
                operand.end(span);
                operand.dispose();
            }
            throw failure;
        }
    }

    @Override
    public void fence(Set<Assertion> assertions) {
        leaveLists();
        List<Long> detached = window.backing instanceof Attachments spans ? spans.detached() : List.of();
        try {
            window.backing.reconcile();
        } finally {
            meet(window.bits(assertions));
        }
        if (!detached.isEmpty()) {
            ((Attachments) window.backing).tidy(detached);
        }
    }

    @Override
    public void flush(int target, boolean local) {
        int code = target == WindowHandle.ALL
                ? (local ? c.MPI_Win_flush_local_all(win) : c.MPI_Win_flush_all(win))
                : (local ? c.MPI_Win_flush_local(target, win) : c.MPI_Win_flush(target, win));
        library.check(code);
        staging.complete(target);
    }

    @Override
    public void end() {
        try {
            if (kind == Kind.LOCK) {
                unlock();
            }
            // In the other epochs the target keeps its spans until the operations have arrived.
            leaveLists();
            if (kind == Kind.START) {
                settle(c.MPI_Win_complete(win));
            } else if (kind == Kind.FENCE) {
                window.exposed = false;
            }
        } finally {
            window.end(this, staging);
        }
    }

    private long lend(@Nullable Span<?> span, Reach reach, boolean written) {
        return span == null ? 0 : staging.lend(span, reach.target, written, window.mayOverlap(span, reach));
    }

    private void meet(int assertions) {
        boolean twice = window.extents.anyIndirect();
        int code = c.MPI_Win_fence(twice ? 0 : assertions, win);
        try {
            settle(code);
            window.backing.reconcile();
        } finally {
            if (twice && code == 0) {
                // A result that has just been copied into some rank's window must be there before anyone goes on.
                library.check(c.MPI_Win_fence(assertions, win));
            }
        }
    }

    private void unlock() {
        try {
            if (window.extents.anyIndirect() && (locked == WindowHandle.ALL || locked == window.rank)) {
                flush(locked, false);
                window.backing.reconcile();
            }
        } finally {
            settle(locked == WindowHandle.ALL ? c.MPI_Win_unlock_all(win) : c.MPI_Win_unlock(locked, win));
        }
    }

    /** Lets go of the operations' spans after a call that has completed them, or keeps them for good if it failed. */
    private void settle(int code) {
        if (code != 0) {
            window.keep(staging.abandon());
            throw library.failure(code);
        }
        staging.complete(WindowHandle.ALL);
    }

    private void makeRoom() {
        if (staging.held() < FLUSH_FROM) {
            return;
        }
        if (kind == Kind.LOCK) {
            flush(locked, true);
        } else if (staging.held() >= MOST_HELD) {
            throw new Failure(
                    ErrorClass.RESOURCE,
                    "the operations of this epoch hold 1 GiB of copies; fence or end it sooner, or use spans of an"
                            + " Allocation");
        }
    }

    private void leaveLists() {
        Map<Integer, long[]> read = lists;
        if (read != null) {
            lists = null;
            read.keySet().forEach(((Attachments) window.backing)::leave);
        }
    }
}
