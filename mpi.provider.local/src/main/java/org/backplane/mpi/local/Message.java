package org.backplane.mpi.local;

import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Match;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/**
 * An envelope and the place of its data. For a receive it is the envelope that is looked for, and the room for data.
 */
final class Message implements Match {
    /** The place of a message that has let go of its data. */
    private static final Memory NOWHERE = Span.of(new byte[0]).memory();

    /** The send or receive that this belongs to, or null if the data is a copy. */
    final @Nullable Operation operation;

    long context;

    /** The process that sends, or {@link Mpi#ANY_SOURCE}. */
    int sender;

    /** The sender's rank in the communicator. */
    int source;

    int tag;
    WireType type = WireType.BYTE;
    Memory memory = NOWHERE;
    long offset;
    long bytes;

    /** The bytes without the elements' padding. */
    long payload;

    /** The message's place in the order of its {@link Backlog}. */
    long arrival;

    /** Whether it has been set aside in its {@link Backlog}, where no other receive finds it. */
    boolean matched;

    /** The next in its {@link MessageQueue}. */
    @Nullable
    Message next;

    Message(@Nullable Operation operation) {
        this.operation = operation;
    }

    void address(long context, int sender, int source, int tag) {
        this.context = context;
        this.sender = sender;
        this.source = source;
        this.tag = tag;
    }

    void hold(Span<?> data) {
        type = WireType.of(data.type());
        memory = data.memory();
        offset = data.offset();
        bytes = data.bytes();
        payload = data.count() * WireType.payload(data.type());
    }

    /** Becomes a copy of another message, for which this one's memory has room. */
    void copy(Message other) {
        address(other.context, other.sender, other.source, other.tag);
        type = other.type;
        bytes = other.bytes;
        payload = other.payload;
        Memory.copyRetained(other.memory, other.offset, memory, offset, bytes);
    }

    void letGo() {
        memory = NOWHERE;
    }

    /** Whether a receive with this envelope takes a message. */
    boolean accepts(Message sent) {
        return context == sent.context
                && (sender == sent.sender || sender == Mpi.ANY_SOURCE)
                && (tag == sent.tag || tag == Mpi.ANY_TAG);
    }

    /** Tells the sender, if it still waits, that its data is no longer needed. */
    void release(@Nullable Failure failure) {
        if (operation != null) {
            operation.finish(failure);
        }
    }
}
