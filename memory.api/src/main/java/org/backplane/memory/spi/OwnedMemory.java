package org.backplane.memory.spi;

import java.util.concurrent.atomic.AtomicLongFieldUpdater;

/** Memory outside the Java heap that its owner closes. It is freed when it is closed and its last user has left. */
public abstract sealed class OwnedMemory extends Memory permits DeviceMemory, NativeMemory {
    private static final long CLOSED = Long.MIN_VALUE;
    private static final AtomicLongFieldUpdater<OwnedMemory> STATE =
            AtomicLongFieldUpdater.newUpdater(OwnedMemory.class, "state");

    /** The number of users, with the sign bit set once closed. */
    private volatile long state;

    OwnedMemory(long bytes) {
        super(null, Primitive.BYTE, bytes);
    }

    /** Refuses new users. It never waits, and closing again does nothing. */
    public final void close() {
        if (STATE.getAndUpdate(this, users -> users | CLOSED) == 0) {
            free();
        }
    }

    /** Closes memory that must go at once or not at all, if it has no user. Returns whether it is gone. */
    public final boolean closeIfUnused() {
        if (STATE.compareAndSet(this, 0, CLOSED)) {
            free();
        }
        return state == CLOSED;
    }

    public final boolean isOpen() {
        return state >= 0;
    }

    /** Gives the memory back. It is called once, by the thread that closes it or by its last user. */
    protected abstract void free();

    final boolean addUser() {
        for (long users = state; users >= 0; users = state) {
            if (STATE.compareAndSet(this, users, users + 1)) {
                return true;
            }
        }
        return false;
    }

    final void removeUser() {
        if (STATE.decrementAndGet(this) == CLOSED) {
            free();
        }
    }
}
