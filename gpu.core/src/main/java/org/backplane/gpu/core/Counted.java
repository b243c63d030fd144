package org.backplane.gpu.core;

import java.util.concurrent.atomic.AtomicLong;

/** Something native that is destroyed when it has been closed and its last user has left. */
abstract class Counted {
    private static final long CLOSED = Long.MIN_VALUE;

    /** The number of users, with the sign bit set once closed. */
    private final AtomicLong state = new AtomicLong();

    /** Adds a user, or refuses because this is closed. */
    final void retain() {
        long users;
        do {
            users = state.get();
            if (users < 0) {
                throw Refusals.stale(toString());
            }
        } while (!state.compareAndSet(users, users + 1));
    }

    /** Adds a user on behalf of one that is there already, so that it does not matter whether this is closed. */
    final void hold() {
        state.incrementAndGet();
    }

    final void release() {
        if (state.decrementAndGet() == CLOSED) {
            destroy();
        }
    }

    public final void close() {
        if (state.getAndUpdate(users -> users | CLOSED) == 0) {
            destroy();
        }
    }

    /** Called once. It throws nothing. */
    abstract void destroy();

    /** What this is, as in {@code the stream}. */
    @Override
    public abstract String toString();
}
