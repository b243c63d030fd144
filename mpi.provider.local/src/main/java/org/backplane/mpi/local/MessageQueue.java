package org.backplane.mpi.local;

import org.jspecify.annotations.Nullable;

/** Messages in order, linked through themselves so that queueing allocates nothing. */
final class MessageQueue {
    private @Nullable Message first;
    private @Nullable Message last;

    @Nullable
    Message first() {
        return first;
    }

    void add(Message message) {
        if (last == null) {
            first = message;
        } else {
            last.next = message;
        }
        last = message;
    }

    /** Removes a message, and returns whether it was here. It takes as long as finding it did. */
    boolean remove(Message message) {
        Message before = null;
        for (Message at = first; at != message; at = at.next) {
            if (at == null) {
                return false;
            }
            before = at;
        }
        if (before == null) {
            first = message.next;
        } else {
            before.next = message.next;
        }
        if (last == message) {
            last = before;
        }
        message.next = null;
        return true;
    }
}
