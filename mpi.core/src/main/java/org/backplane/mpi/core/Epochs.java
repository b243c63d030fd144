package org.backplane.mpi.core;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.WindowHandle;
import org.jspecify.annotations.Nullable;

/** The epochs that one rank has open on a window. Each is claimed here before the library is asked for it. */
final class Epochs {
    private final int self;
    private final BitSet locked = new BitSet();
    private @Nullable Kind access;
    private int @Nullable [] exposedTo;
    private boolean accessedItself;
    private boolean closed;

    Epochs(int self) {
        this.self = self;
    }

    /** The kinds of access epoch. */
    enum Kind {
        FENCE("a fence epoch"),
        START("an epoch from start"),
        LOCK("a lock"),
        LOCK_ALL("a lock of all ranks");

        private final String title;

        Kind(String title) {
            this.title = title;
        }
    }

    /** Claims an access epoch. The target matters only to a lock. */
    synchronized void begin(Kind kind, int target) {
        if (access != null && (kind != Kind.LOCK || access != Kind.LOCK)) {
            throw conflict(describeAccess());
        }
        if (kind == Kind.LOCK && locked.get(target)) {
            throw conflict("a lock of rank " + target);
        }
        if (exposedTo != null && kind != Kind.START && (kind != Kind.LOCK || target == self)) {
            throw conflict("an exposure");
        }
        refuseIfClosed();
        access = kind;
        if (kind == Kind.LOCK) {
            locked.set(target);
        }
    }

    synchronized void end(Kind kind, int target) {
        if (kind == Kind.LOCK) {
            locked.clear(target);
        }
        if (locked.isEmpty()) {
            access = null;
        }
    }

    synchronized void beginExposure(int[] origins) {
        if (exposedTo != null) {
            throw conflict("an exposure");
        }
        if (access == Kind.FENCE || access == Kind.LOCK_ALL || locked.get(self)) {
            throw conflict(describeAccess());
        }
        refuseIfClosed();
        exposedTo = origins;
        accessedItself = false;
    }

    synchronized void endExposure() {
        exposedTo = null;
    }

    /** Whether this rank is exposed to itself. An exposure is good for one access epoch of each origin. */
    synchronized boolean awaitsOwnAccess() {
        return exposedTo != null && !accessedItself && Arrays.stream(exposedTo).anyMatch(origin -> origin == self);
    }

    synchronized void noteOwnAccess() {
        accessedItself = true;
    }

    /** Refuses if any epoch is open. */
    synchronized void requireNone() {
        if (access != null || exposedTo != null) {
            throw conflict(access != null ? describeAccess() : "an exposure");
        }
    }

    /** Bars new epochs and makes the window's memory stale, or does neither. */
    synchronized void close(WindowHandle handle) {
        requireNone();
        if (!handle.closeMemory()) {
            throw new Failure(
                    ErrorClass.WINDOW,
                    "the window's memory is in use by a request, an epoch or another window, so the window stays open;"
                            + " await or close that first");
        }
        closed = true;
    }

    private void refuseIfClosed() {
        if (closed) {
            throw new Failure(ErrorClass.WINDOW, "the window is closed; close it only after its last use");
        }
    }

    private String describeAccess() {
        return access == Kind.LOCK ? "a lock of rank " + locked.nextSetBit(0) : Objects.requireNonNull(access).title;
    }

    private static Failure conflict(String open) {
        return new Failure(ErrorClass.EPOCH, open + " is open on this window; close that first");
    }
}
