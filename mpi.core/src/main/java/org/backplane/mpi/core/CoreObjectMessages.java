package org.backplane.mpi.core;

import java.io.ByteArrayInputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Expected;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.ObjectMessages;
import org.backplane.mpi.Received;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Failure;

/** Objects as messages of bytes. A matched probe gives the length, and keeps the message from other threads. */
class CoreObjectMessages implements ObjectMessages {
    final AbstractCommunicator communicator;

    CoreObjectMessages(AbstractCommunicator communicator) {
        this.communicator = communicator;
    }

    @Override
    public final byte[] encode(Object value) {
        return as("encode", () -> Serialisation.encode(value));
    }

    @Override
    public final <T> T decode(byte[] bytes, int offset, int length, Expected<T> expected) {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        return as("decode", () -> read("the object", new ByteArrayInputStream(bytes, offset, length), expected));
    }

    @Override
    public final void send(Object value, int destination, int tag, SendMode mode) {
        communicator.send(bytes(value), destination, tag, mode);
    }

    @Override
    public final Request startSend(Object value, int destination, int tag, SendMode mode) {
        return communicator.async().send(bytes(value), destination, tag, mode);
    }

    @Override
    public final <T> Received<T> receive(Expected<T> expected, int source, int tag) {
        Objects.requireNonNull(expected, "expected");
        if (source == Mpi.NO_RANK) {
            throw communicator.refused(
                    "receive", ErrorClass.RANK, "Mpi.NO_RANK has no object to give; test for it, or use tryReceive");
        }
        return take("receive", communicator.match(ElementType.BYTE, source, tag), expected);
    }

    @Override
    public final <T> Optional<Received<T>> tryReceive(Expected<T> expected, int source, int tag) {
        Objects.requireNonNull(expected, "expected");
        Optional<Message> found = communicator.tryMatch(ElementType.BYTE, source, tag);
        if (source == Mpi.NO_RANK) {
            found.ifPresent(Message::close);
            return Optional.empty();
        }
        return found.map(message -> take("tryReceive", message, expected));
    }

    final <T> T read(String what, ByteArrayInputStream bytes, Expected<T> expected) {
        return Serialisation.decode(what, bytes, expected, communicator.consumer);
    }

    /** Reports the failures of some work as those of an operation. */
    private <T> T as(String operation, Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure failure) {
            throw communicator.failed(operation, failure);
        }
    }

    static String from(int rank) {
        return "the object from rank " + rank;
    }

    private Span<Byte> bytes(Object value) {
        return Span.of(as("send", () -> Serialisation.encode(value)));
    }

    private <T> Received<T> take(String operation, Message message, Expected<T> expected) {
        try (message) {
            Status status = message.status();
            String what = from(status.source()) + " with tag " + status.tag();
            Serialisation.checkLength(what, status.count(), expected.limits().bytes());
            byte[] bytes = new byte[(int) status.count()];
            message.receive(Span.of(bytes));
            return new Received<>(read(what, new ByteArrayInputStream(bytes), expected), status.source(), status.tag());
        } catch (Failure failure) {
            throw communicator.failed(operation, failure);
        }
    }
}
