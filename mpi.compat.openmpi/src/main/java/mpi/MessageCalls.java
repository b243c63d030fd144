package mpi;

import java.nio.Buffer;
import java.util.Optional;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Spans;
import org.jspecify.annotations.Nullable;

/** The point-to-point calls of a {@link Comm}. None makes a lambda, since they are in programs' inner loops. */
abstract class MessageCalls extends CommHandle {
    public void send(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public void bSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.BUFFERED);
    }

    public void sSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public void rSend(Object buf, int count, Datatype type, int dest, int tag) throws MPIException {
        send(buf, count, type, dest, tag, SendMode.READY);
    }

    public Request iSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public Request ibSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.BUFFERED);
    }

    public Request isSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public Request irSend(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return startSend(buf, count, type, dest, tag, SendMode.READY);
    }

    public Prequest sendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareSend(buf, count, type, dest, tag, SendMode.STANDARD);
    }

    public Prequest bSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareSend(buf, count, type, dest, tag, SendMode.BUFFERED);
    }

    public Prequest sSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareSend(buf, count, type, dest, tag, SendMode.SYNCHRONOUS);
    }

    public Prequest rSendInit(Buffer buf, int count, Datatype type, int dest, int tag) throws MPIException {
        return prepareSend(buf, count, type, dest, tag, SendMode.READY);
    }

    public Status recv(Object buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Status(api().receive(type.span(buf, count), rank(source), tag(tag)), type.type());
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iRecv(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Request(
                    new Pending(api().async().receive(type.span(buf, count), rank(source), tag(tag))),
                    type.type(),
                    handler);
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Prequest recvInit(Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
        try {
            return new Prequest(
                    api().persistent().receive(type.span(buf, count), rank(source), tag(tag)), type.type(), handler);
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Status sendRecv(
            Object sendBuf,
            int sendCount,
            Datatype sendType,
            int dest,
            int sendTag,
            Object recvBuf,
            int recvCount,
            Datatype recvType,
            int source,
            int recvTag)
            throws MPIException {
        try {
            Span<Object> in = recvType.span(recvBuf, recvCount);
            Span<Object> out = Spans.apart(sendType.span(sendBuf, sendCount), in);
            return new Status(
                    api().sendReceive(out, rank(dest), sendTag, in, rank(source), tag(recvTag)), recvType.type());
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Status sendRecvReplace(Object buf, int count, Datatype type, int dest, int sendTag, int source, int recvTag)
            throws MPIException {
        try {
            return new Status(
                    api().sendReceive(type.span(buf, count), rank(dest), sendTag, rank(source), tag(recvTag)),
                    type.type());
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Status probe(int source, int tag) throws MPIException {
        try {
            return new Status(api().probe(ElementType.BYTE, rank(source), tag(tag)), Request.NO_DATA);
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public @Nullable Status iProbe(int source, int tag) throws MPIException {
        try {
            Optional<org.backplane.mpi.Status> found = api().tryProbe(ElementType.BYTE, rank(source), tag(tag));
            return found.isPresent() ? new Status(found.get(), Request.NO_DATA) : null;
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    private void send(Object buf, int count, Datatype type, int dest, int tag, SendMode mode) throws MPIException {
        try {
            api().send(type.span(buf, count), rank(dest), tag, mode);
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    private Request startSend(Buffer buf, int count, Datatype type, int dest, int tag, SendMode mode)
            throws MPIException {
        try {
            return request(api().async().send(type.span(buf, count), rank(dest), tag, mode));
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    private Prequest prepareSend(Buffer buf, int count, Datatype type, int dest, int tag, SendMode mode)
            throws MPIException {
        try {
            return new Prequest(
                    api().persistent().send(type.span(buf, count), rank(dest), tag, mode), Request.NO_DATA, handler);
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }
}
