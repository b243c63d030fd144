package org.backplane.mpi.local;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * The messages on their way to one rank, in order. A small one lies in its slot, so that it crosses between two cores
 * as a single cache line; for any other the slot points to the sender's own data.
 *
 * <p>Senders take turns by a lock of their own. The reader must hold {@link #reading}.
 */
final class Ring {
    private static final int SLOTS = 128;
    private static final WireType[] TYPES = WireType.values();

    // The writers' line, and then the readers'. Positions count messages, and wrap.
    private static final int WRITE_LOCK = 0;
    private static final int TAIL = 4;
    private static final int HEAD_LAST_SEEN = 8;
    private static final int READ_LOCK = Lines.APART;
    private static final int HEAD = READ_LOCK + 4;
    private static final int FIRST_SLOT = 2 * Lines.APART;

    // A slot's header. Its stamp is the position after it, and is written last.
    private static final int STAMP = 0;
    private static final int SENDER = 4;
    private static final int CONTEXT = 8;
    private static final int SOURCE = 16;
    private static final int TAG = 20;
    private static final int BYTES = 24;
    private static final int PAYLOAD = 26;
    private static final int TYPE = 28;
    private static final short LENT = -1;

    private final ByteBuffer lines = Lines.allocate(FIRST_SLOT + SLOTS * Lines.SLOT);
    final SpinLock reading = new SpinLock(lines, READ_LOCK);
    private final SpinLock writing = new SpinLock(lines, WRITE_LOCK);
    private final Memory memory = Span.of(lines).memory();
    private final @Nullable Message[] lent = new Message[SLOTS];

    /** Adds a message with a copy of its data, which must fit {@link Lines#ROOM}. Returns false if the ring is full. */
    boolean offer(long context, int sender, int source, int tag, Span<?> data) {
        WireType type = WireType.of(data.type());
        writing.lock();
        try {
            int tail = lines.getInt(TAIL);
            if (isFull(tail)) {
                return false;
            }
            int at = slot(tail);
            Memory.copyRetained(data.memory(), data.offset(), memory, at + Lines.HEADER, data.bytes());
            lines.putInt(at + SENDER, sender)
                    .putLong(at + CONTEXT, context)
                    .putInt(at + SOURCE, source)
                    .putInt(at + TAG, tag)
                    .putShort(at + BYTES, (short) data.bytes())
                    .putShort(at + PAYLOAD, (short) (data.count() * WireType.payload(data.type())))
                    .put(at + TYPE, (byte) type.ordinal());
            publish(tail);
            return true;
        } finally {
            writing.unlock();
        }
    }

    /** Adds a message whose data stays with its sender. Returns false if the ring is full. */
    boolean offer(Message message) {
        writing.lock();
        try {
            int tail = lines.getInt(TAIL);
            if (isFull(tail)) {
                return false;
            }
            lent[tail & (SLOTS - 1)] = message;
            lines.putShort(slot(tail) + BYTES, LENT);
            publish(tail);
            return true;
        } finally {
            writing.unlock();
        }
    }

    /** Any thread may ask. One that is not the reader may be told of a message that has just been taken. */
    boolean hasMessage() {
        int head = (int) Lines.INT.getAcquire(lines, HEAD);
        return (int) Lines.INT.getVolatile(lines, slot(head) + STAMP) - head > 0;
    }

    /** The first message, which must be there. One that lies in its slot is described in {@code blank}. */
    Message first(Message blank) {
        int head = lines.getInt(HEAD);
        int at = slot(head);
        short bytes = lines.getShort(at + BYTES);
        if (bytes == LENT) {
            return Objects.requireNonNull(lent[head & (SLOTS - 1)]);
        }
        blank.address(
                lines.getLong(at + CONTEXT),
                lines.getInt(at + SENDER),
                lines.getInt(at + SOURCE),
                lines.getInt(at + TAG));
        blank.type = TYPES[lines.get(at + TYPE)];
        blank.memory = memory;
        blank.offset = (long) at + Lines.HEADER;
        blank.bytes = bytes;
        blank.payload = lines.getShort(at + PAYLOAD);
        return blank;
    }

    void removeFirst() {
        int head = lines.getInt(HEAD);
        if (lines.getShort(slot(head) + BYTES) == LENT) {
            lent[head & (SLOTS - 1)] = null;
        }
        Lines.INT.setRelease(lines, HEAD, head + 1);
    }

    /** Looks at the readers' line only once in a round of the ring. */
    private boolean isFull(int tail) {
        if (tail - lines.getInt(HEAD_LAST_SEEN) == SLOTS) {
            lines.putInt(HEAD_LAST_SEEN, (int) Lines.INT.getAcquire(lines, HEAD));
        }
        return tail - lines.getInt(HEAD_LAST_SEEN) == SLOTS;
    }

    private void publish(int tail) {
        lines.putInt(TAIL, tail + 1);
        Lines.INT.setVolatile(lines, slot(tail) + STAMP, tail + 1);
    }

    private static int slot(int position) {
        return FIRST_SLOT + (position & (SLOTS - 1)) * Lines.SLOT;
    }
}
