package org.backplane.mpi.local;

import java.util.List;
import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.mpi.local.Condition.Effort;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Matches the messages to one rank with its receives (section 3.5). The rank's own threads do that while they wait; a
 * sender does it when they sleep, or are slow to come.
 *
 * <p>Data is copied under the lock, so a receive is always either untouched, and can be withdrawn, or finished.
 */
final class Mailbox {
    private final WaitingRoom room;
    private final Ring ring = new Ring();
    private final SpinLock lock = ring.reading;
    private final Backlog backlog;
    private final MessageQueue posted = new MessageQueue();
    private final Message blank = new Message(null);

    /** Whether small messages must be lent too, so that they can be made to wait or to fail. */
    private volatile boolean guarded;

    private volatile @Nullable Failure closed;

    Mailbox(WaitingRoom room, int ranks) {
        this.room = room;
        this.backlog = new Backlog(ranks);
    }

    /** Sends a copy of a small message, and returns false if the message must be lent instead. */
    boolean drop(long context, int sender, int source, int tag, Span<?> data) {
        if (data.bytes() > Lines.ROOM || guarded) {
            return false;
        }
        while (!ring.offer(context, sender, source, tag, data)) {
            deliverAll();
        }
        deliverToSleepers();
        return true;
    }

    /** Sends a message whose data stays where it is until its operation is finished. */
    void lend(Message message) {
        while (!ring.offer(message)) {
            deliverAll();
        }
        deliverToSleepers();
    }

    /** Starts a receive. */
    void post(Operation receive) {
        lock.lock();
        try {
            Message waiting = backlog.find(receive.message);
            if (waiting != null) {
                backlog.deliver(waiting, receive);
                updateGuard();
            } else if (closed != null) {
                receive.finish(closed);
            } else {
                posted.add(receive.message);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Withdraws a receive, unless a message has come for it. */
    void cancel(Operation receive) {
        deliverAll();
        lock.lock();
        try {
            if (posted.remove(receive.message)) {
                receive.withdraw();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Gives a receive the message that was set aside for it. */
    void take(Message matched, Operation receive) {
        lock.lock();
        try {
            if (closed != null) {
                receive.finish(closed);
            } else {
                backlog.deliver(matched, receive);
                updateGuard();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Drops a message that was set aside. */
    void discard(Message matched) {
        lock.lock();
        try {
            if (closed == null) {
                backlog.discard(matched, null);
                updateGuard();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Describes and returns the message that a receive would take, if there is one. */
    @Nullable
    Message probe(Message wanted, boolean setAside, Envelope found) {
        lock.lock();
        try {
            drain(null);
            Failure failure = closed;
            if (failure != null) {
                throw failure;
            }
            Message waiting = backlog.find(wanted);
            if (waiting != null) {
                found.describe(waiting.source, waiting.tag, waiting.payload);
                waiting.matched = setAside;
            }
            return waiting;
        } finally {
            lock.unlock();
        }
    }

    /** A number that changes when a probe may have a new answer. */
    long version() {
        return closed != null ? -1 : backlog.arrivals();
    }

    /** Matches the messages that have come, until {@code goal} is met. Those after it may yet be spared a copy. */
    void deliver(@Nullable Condition goal, Effort effort) {
        if (!ring.hasMessage()) {
            return;
        }
        if (effort == Effort.ALL) {
            lock.lock();
        } else if (!lock.tryLock()) {
            return;
        }
        try {
            drain(goal);
        } finally {
            lock.unlock();
        }
    }

    /** Drops the unreceived messages of a communicator that every rank has freed. */
    void discard(long context) {
        lock.lock();
        try {
            drain(null);
            backlog.discard(message -> message.context == context, null);
            updateGuard();
        } finally {
            lock.unlock();
        }
    }

    /** Fails every operation that is here, and all that come later. */
    void close(Failure failure) {
        lock.lock();
        try {
            closed = failure;
            updateGuard();
            for (Message receive = posted.first(); receive != null; receive = posted.first()) {
                posted.remove(receive);
                receive.release(failure);
            }
            drain(null);
            backlog.discard(message -> true, failure);
        } finally {
            lock.unlock();
        }
        room.wake();
    }

    /** Describes the first few messages that have come and were not asked for. */
    List<String> unreceived(long context, int most) {
        lock.lock();
        try {
            return backlog.messages()
                    .limit(most)
                    .map(message -> "from rank " + message.sender + " with tag " + message.tag
                            + (message.context == context ? "" : " on another communicator"))
                    .toList();
        } finally {
            lock.unlock();
        }
    }

    private void deliverToSleepers() {
        if (room.isOccupied()) {
            deliverAll();
        }
    }

    private void deliverAll() {
        deliver(null, Effort.ALL);
    }

    private void drain(@Nullable Condition goal) {
        while ((goal == null || !goal.isMet()) && ring.hasMessage()) {
            match(ring.first(blank));
            ring.removeFirst();
        }
    }

    private void match(Message sent) {
        for (Message receive = posted.first(); receive != null; receive = receive.next) {
            if (receive.accepts(sent)) {
                posted.remove(receive);
                Objects.requireNonNull(receive.operation).fill(sent);
                return;
            }
        }
        if (closed != null) {
            sent.release(closed);
        } else {
            backlog.add(sent);
            updateGuard();
            room.wake();
        }
    }

    /** Every sender reads the flag, so it is written only when it changes. */
    private void updateGuard() {
        boolean needed = backlog.isFull() || closed != null;
        if (guarded != needed) {
            guarded = needed;
        }
    }
}
