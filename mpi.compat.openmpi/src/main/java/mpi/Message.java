package mpi;

import static mpi.CommHandle.rank;
import static mpi.CommHandle.tag;

import java.nio.Buffer;
import org.backplane.memory.ElementType;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.compat.Pending;
import org.backplane.mpi.compat.Refusal;
import org.jspecify.annotations.Nullable;

/** Holds a message from the probe that matches it until it is received. */
public final class Message {
    private org.backplane.mpi.@Nullable Message matched;
    private Errhandler handler = Errhandler.RETURN;

    public Message() {}

    public boolean isNull() {
        return matched == null;
    }

    public boolean isNoProc() {
        return matched != null && matched.status().source() == Mpi.NO_RANK;
    }

    public Status mProbe(int source, int tag, Comm comm) throws MPIException {
        handler = comm.handler;
        return handler.call(() -> hold(comm.api().match(ElementType.BYTE, rank(source), tag(tag))));
    }

    public @Nullable Status imProbe(int source, int tag, Comm comm) throws MPIException {
        handler = comm.handler;
        return handler.call(() -> comm.api()
                        .tryMatch(ElementType.BYTE, rank(source), tag(tag))
                        .map(this::hold))
                .orElse(null);
    }

    public Status mRecv(Object buf, int count, Datatype type) throws MPIException {
        return start(buf, count, type).waitStatus();
    }

    public Request imRecv(Buffer buf, int count, Datatype type) throws MPIException {
        return start(buf, count, type);
    }

    private Status hold(org.backplane.mpi.Message message) {
        matched = message;
        return new Status(message.status(), Request.NO_DATA);
    }

    private Request start(Object buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> {
            org.backplane.mpi.Request request =
                    Refusal.ifNull(matched, ErrorClass.REQUEST, "message").startReceive(type.span(buf, count));
            matched = null;
            return new Request(new Pending(request), type.type(), handler);
        });
    }
}
