package mpi;

import static mpi.Datatype.part;

import java.nio.Buffer;
import java.util.function.IntFunction;
import org.backplane.memory.Span;

/** The calls of a {@link Comm} in which every rank gives and takes. */
abstract class ExchangeCalls extends RootedCalls {
    public void barrier() throws MPIException {
        try {
            api().barrier();
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iBarrier() throws MPIException {
        return handler.call(() -> request(api().async().barrier()));
    }

    public void allGather(
            Object sendBuf, int sendCount, Datatype sendType, Object recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        handler.run(() -> blocking().allGather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType)));
    }

    public Request iAllGather(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return handler.call(() ->
                request(async().allGather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType))));
    }

    public void allGatherv(
            Object sendBuf,
            int sendCount,
            Datatype sendType,
            Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        handler.run(() -> blocking()
                .allGather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCounts, recvDispls, recvType)));
    }

    public Request iAllGatherv(
            Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        return handler.call(() -> request(async().allGather(
                        part(sendBuf, sendCount, sendType), part(recvBuf, recvCounts, recvDispls, recvType))));
    }

    public void neighborAllGather(
            Object sendBuf, int sendCount, Datatype sendType, Object recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        handler.run(() ->
                blocking().neighbourAllGather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType)));
    }

    public Request iNeighborAllGather(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return handler.call(() -> request(
                async().neighbourAllGather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType))));
    }

    public void neighborAllGatherv(
            Object sendBuf,
            int sendCount,
            Datatype sendType,
            Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        handler.run(() -> blocking()
                .neighbourAllGather(
                        part(sendBuf, sendCount, sendType), part(recvBuf, recvCounts, recvDispls, recvType)));
    }

    public Request iNeighborAllGatherv(
            Buffer sendBuf,
            int sendCount,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        return handler.call(() -> request(async().neighbourAllGather(
                        part(sendBuf, sendCount, sendType), part(recvBuf, recvCounts, recvDispls, recvType))));
    }

    public void allGather(Object buf, int count, Datatype type) throws MPIException {
        handler.run(() -> blocking().allGather(part(buf, count, type)));
    }

    public Request iAllGather(Buffer buf, int count, Datatype type) throws MPIException {
        return handler.call(() -> request(async().allGather(part(buf, count, type))));
    }

    public void allGatherv(Object buf, int[] counts, int[] displs, Datatype type) throws MPIException {
        handler.run(() -> blocking().allGather(part(buf, counts, displs, type)));
    }

    public Request iAllGatherv(Buffer buf, int[] counts, int[] displs, Datatype type) throws MPIException {
        return handler.call(() -> request(async().allGather(part(buf, counts, displs, type))));
    }

    public void allToAll(
            Object sendBuf, int sendCount, Datatype sendType, Object recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        handler.run(() -> blocking().allToAll(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType)));
    }

    public Request iAllToAll(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return handler.call(() ->
                request(async().allToAll(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType))));
    }

    public void allToAllv(
            Object sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        handler.run(() -> blocking()
                .allToAll(
                        part(sendBuf, sendCounts, sendDispls, sendType),
                        part(recvBuf, recvCounts, recvDispls, recvType)));
    }

    public Request iAllToAllv(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        return handler.call(() -> request(async().allToAll(
                        part(sendBuf, sendCounts, sendDispls, sendType),
                        part(recvBuf, recvCounts, recvDispls, recvType))));
    }

    public void neighborAllToAll(
            Object sendBuf, int sendCount, Datatype sendType, Object recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        handler.run(() ->
                blocking().neighbourAllToAll(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType)));
    }

    public Request iNeighborAllToAll(
            Buffer sendBuf, int sendCount, Datatype sendType, Buffer recvBuf, int recvCount, Datatype recvType)
            throws MPIException {
        return handler.call(() -> request(
                async().neighbourAllToAll(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType))));
    }

    public void neighborAllToAllv(
            Object sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            Object recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        handler.run(() -> blocking()
                .neighbourAllToAll(
                        part(sendBuf, sendCounts, sendDispls, sendType),
                        part(recvBuf, recvCounts, recvDispls, recvType)));
    }

    public Request iNeighborAllToAllv(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype sendType,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype recvType)
            throws MPIException {
        return handler.call(() -> request(async().neighbourAllToAll(
                        part(sendBuf, sendCounts, sendDispls, sendType),
                        part(recvBuf, recvCounts, recvDispls, recvType))));
    }

    /** Its displacements are in bytes. */
    public void allToAllw(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes)
            throws MPIException {
        handler.run(() -> blocking()
                .allToAll(
                        spans(sendBuf, sendCounts, sendDispls, sendTypes),
                        spans(recvBuf, recvCounts, recvDispls, recvTypes)));
    }

    public Request iAllToAllw(
            Buffer sendBuf,
            int[] sendCounts,
            int[] sendDispls,
            Datatype[] sendTypes,
            Buffer recvBuf,
            int[] recvCounts,
            int[] recvDispls,
            Datatype[] recvTypes)
            throws MPIException {
        return handler.call(() -> request(async().allToAll(
                        spans(sendBuf, sendCounts, sendDispls, sendTypes),
                        spans(recvBuf, recvCounts, recvDispls, recvTypes))));
    }

    private static IntFunction<Span<?>> spans(Buffer buf, int[] counts, int[] displs, Datatype[] types) {
        return peer -> types[peer].type().span(buf, displs[peer], counts[peer]);
    }
}
