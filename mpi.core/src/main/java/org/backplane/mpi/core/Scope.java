package org.backplane.mpi.core;

import java.util.BitSet;
import java.util.Set;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.Span;
import org.backplane.mpi.Assertion;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Request;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Passage;
import org.backplane.mpi.spi.Reach;
import org.backplane.mpi.spi.WindowHandle;
import org.jspecify.annotations.Nullable;

/** An open access epoch. It gives the provider's passage to one thread at a time, within a call on the window. */
final class Scope implements AutoCloseable {
    final AbstractWindow<?> window;
    final Passage passage;
    final Reach reach = new Reach();

    private final Epochs.Kind kind;

    /** The one rank that is covered, or {@link WindowHandle#ALL}. */
    private final int target;

    /** Narrows {@link WindowHandle#ALL}. */
    private final @Nullable BitSet covered;

    private final SpinLock turn = new SpinLock();
    private final Started requests = new Started();
    private boolean open = true;

    /** Whether an operation has started since the last fence. */
    private boolean busy;

    /** Whether the last fence has promised that none will. */
    private boolean idle;

    Scope(AbstractWindow<?> window, Passage passage, Epochs.Kind kind, int target, @Nullable BitSet covered) {
        this.window = window;
        this.passage = passage;
        this.kind = kind;
        this.target = target;
        this.covered = covered;
    }

    /** Begins a call, which {@link #close()} ends. */
    Scope enter() {
        if (!tryEnter()) {
            throw new Failure(ErrorClass.EPOCH, "the epoch is closed; reach a window only within an open one");
        }
        return this;
    }

    @Override
    public void close() {
        reach.clear();
        window.guard.exit();
        turn.unlock();
    }

    /** Makes the last call, unless that has been made, or the window has gone with its service. */
    void finish(String operation, Runnable last) {
        try {
            if (window.guard.isOpen() && tryEnter()) {
                try (Scope entered = this;
                        Observation seen = observe("epoch ", operation, target, null)) {
                    last.run();
                }
            }
        } catch (Failure failure) {
            throw window.failed(operation, failure);
        }
    }

    /** Notes and reports a call that has been entered, on one rank or, if that is negative, on none in particular. */
    @Nullable
    Observation observe(String form, String operation, int rank, @Nullable Span<?> data) {
        window.guard.aimAt(rank);
        return Observations.of(window.guard, form, operation, rank < 0 ? Observation.NONE : rank, data);
    }

    /** Checks that the epoch covers a rank. */
    void cover(int rank) {
        window.member("target", rank);
        if (target == WindowHandle.ALL ? covered != null && !covered.get(rank) : rank != target) {
            throw new Failure(
                    ErrorClass.EPOCH,
                    "the epoch does not cover target " + rank + ", only " + (covered != null ? covered : target)
                            + "; open one that does");
        }
    }

    /** Notes that an operation is about to start. */
    void use() {
        if (idle) {
            throw new Failure(ErrorClass.EPOCH, "the last fence has asserted NO_SUCCEED; fence again without that");
        }
        busy = true;
    }

    /** What stands for all the ranks of this lock, in a flush. */
    int locked() {
        return target;
    }

    /** Has the end of the epoch complete a request. */
    Request remember(CoreRequest request) {
        requests.add(request);
        return request;
    }

    void requireNoOperation(String otherwise) {
        if (busy) {
            throw new Failure(ErrorClass.EPOCH, "an operation has started since the last fence; " + otherwise);
        }
    }

    void fence(Set<Assertion> assertions, boolean last) {
        if (assertions.contains(Assertion.NO_PRECEDE)) {
            requireNoOperation("leave NO_PRECEDE out");
        }
        window.collectively(() -> {
            busy = false;
            idle = assertions.contains(Assertion.NO_SUCCEED);
            try {
                passage.fence(assertions);
            } finally {
                if (last) {
                    end();
                }
            }
        });
    }

    void end() {
        open = false;
        window.guard.locks.remove(passage);
        try {
            passage.end();
            window.guard.await(requests);
        } finally {
            window.epochs.end(kind, target);
        }
    }

    private boolean tryEnter() {
        turn.lock();
        boolean entered = false;
        try {
            if (open) {
                window.guard.enter();
                entered = true;
            }
            return entered;
        } finally {
            if (!entered) {
                turn.unlock();
            }
        }
    }
}
