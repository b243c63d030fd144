package org.backplane.mpi.local;

import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The messages that have reached a rank before their receive. A small one is copied, which lets its sender go on, for
 * as long as there is room. Any other stays with its sender, which waits. The mailbox's lock guards all of this.
 */
final class Backlog {
    /** The most that Open MPI or MPICH sends eagerly by default, so that programs which rely on that work here. */
    static final int LARGEST_COPY = 64 << 10;

    private static final long ROOM = 32L << 20;

    /** What each sender may have here even when others have filled the room, so that it does not suffer for them. */
    private static final long ALLOWANCE = 128 << 10;

    /** The most that is kept for use by later copies. */
    private static final long MOST_SPARE = 1 << 20;

    /** What a copy costs besides its data, so that empty messages are bounded too. */
    private static final int OVERHEAD = 256;

    private static final int SMALLEST_COPY = 32;

    /** A queue for each sender, so that a flood from one does not slow the search for another's message. */
    private MessageQueue[] bySender;

    private long[] heldBySender;

    /** Copies that can be used again, by the logarithm of their capacity. */
    private final MessageQueue[] spare = queues(sizeClass(LARGEST_COPY) + 1);

    private long held;
    private long spareBytes;
    private int size;
    private volatile long arrivals;

    Backlog(int ranks) {
        this.bySender = queues(ranks);
        this.heldBySender = new long[ranks];
    }

    boolean isFull() {
        return held >= ROOM;
    }

    /** The number of messages that have ever been added. Any thread may ask. */
    long arrivals() {
        return arrivals;
    }

    /** Adds a message. One that has no operation lies in the ring, and is always copied. */
    void add(Message sent) {
        if (sent.sender >= bySender.length) {
            makeRoomFor(sent.sender);
        }
        Operation send = sent.operation;
        Message kept = sent;
        if (send == null) {
            kept = copy(sent);
        } else if (!send.isSynchronous() && hasRoomFor(sent)) {
            try {
                kept = copy(sent);
            } catch (RuntimeException | OutOfMemoryError e) {
                send.finish(new Failure(ErrorClass.BUFFER, "the message could not be copied: " + e, e));
                return;
            }
            send.finish(null);
        } else {
            send.markArrived();
        }
        kept.arrival = arrivals;
        bySender[kept.sender].add(kept);
        size++;
        arrivals = kept.arrival + 1;
    }

    /** The oldest message that a receive takes. */
    @Nullable
    Message find(Message wanted) {
        if (size == 0) {
            return null;
        }
        if (wanted.sender != Mpi.ANY_SOURCE) {
            return wanted.sender < bySender.length ? find(wanted, bySender[wanted.sender]) : null;
        }
        Message oldest = null;
        for (MessageQueue queue : bySender) {
            Message found = find(wanted, queue);
            if (found != null && (oldest == null || found.arrival < oldest.arrival)) {
                oldest = found;
            }
        }
        return oldest;
    }

    /** Gives a receive the message that was found for it. */
    void deliver(Message message, Operation receive) {
        remove(message);
        receive.fill(message);
        recycle(message);
    }

    /** Drops some messages, and finishes their sends with {@code failure}. */
    void discard(Predicate<Message> unwanted, @Nullable Failure failure) {
        if (size > 0) {
            for (Message message : messages().filter(unwanted).toList()) {
                discard(message, failure);
            }
        }
    }

    void discard(Message message, @Nullable Failure failure) {
        remove(message);
        message.release(failure);
        recycle(message);
    }

    Stream<Message> messages() {
        return Arrays.stream(bySender)
                .flatMap(queue -> Stream.iterate(queue.first(), Objects::nonNull, message -> message.next));
    }

    /** For a sender beyond the first world. */
    private void makeRoomFor(int sender) {
        int known = bySender.length;
        bySender = Arrays.copyOf(bySender, sender + 1);
        heldBySender = Arrays.copyOf(heldBySender, sender + 1);
        System.arraycopy(queues(sender + 1 - known), 0, bySender, known, sender + 1 - known);
    }

    private boolean hasRoomFor(Message sent) {
        return sent.bytes <= LARGEST_COPY && (!isFull() || heldBySender[sent.sender] < ALLOWANCE);
    }

    private Message copy(Message sent) {
        int sizeClass = sizeClass(sent.bytes);
        Message copy = spare[sizeClass].first();
        if (copy == null) {
            copy = new Message(null);
            copy.memory = Span.of(new byte[1 << sizeClass]).memory();
        } else {
            spare[sizeClass].remove(copy);
            spareBytes -= cost(copy);
        }
        copy.copy(sent);
        charge(copy.sender, cost(copy));
        return copy;
    }

    private void remove(Message message) {
        bySender[message.sender].remove(message);
        message.matched = false;
        size--;
    }

    private void recycle(Message message) {
        if (message.operation == null) {
            charge(message.sender, -cost(message));
            if (spareBytes < MOST_SPARE) {
                spare[sizeClass(message.bytes)].add(message);
                spareBytes += cost(message);
            }
        }
    }

    private void charge(int sender, long bytes) {
        held += bytes;
        heldBySender[sender] += bytes;
    }

    private static long cost(Message copy) {
        return copy.memory.bytes() + OVERHEAD;
    }

    private static int sizeClass(long bytes) {
        return Long.SIZE - Long.numberOfLeadingZeros(Math.max(bytes, SMALLEST_COPY) - 1);
    }

    private static @Nullable Message find(Message wanted, MessageQueue queue) {
        Message message = queue.first();
        while (message != null && (message.matched || !wanted.accepts(message))) {
            message = message.next;
        }
        return message;
    }

    private static MessageQueue[] queues(int count) {
        return Stream.generate(MessageQueue::new).limit(count).toArray(MessageQueue[]::new);
    }
}
