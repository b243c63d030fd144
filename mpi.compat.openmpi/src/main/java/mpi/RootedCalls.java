package mpi;

import static mpi.Datatype.part;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The broadcasts, gathers and scatters of a {@link Comm}. A form with one buffer works in place on the root. */
abstract class RootedCalls extends MessageCalls {
    public void bcast(Object buf, int count, Datatype type, int root) throws MPIException {
        try {
            api().broadcast(type.span(buf, root == MPI.PROC_NULL ? 0 : count), rank(root));
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iBcast(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return handler.call(() ->
                request(api().async().broadcast(type.span(buf, root == MPI.PROC_NULL ? 0 : count), rank(root))));
    }

    public void gather(
            @Nullable Object sendBuf,
            int sendCount,
            @Nullable Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        handler.run(() ->
                blocking().gather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType), rank(root)));
    }

    public Request iGather(
            @Nullable Buffer sendBuf,
            int sendCount,
            @Nullable Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        return handler.call(() -> request(
                async().gather(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType), rank(root))));
    }

    public void gatherv(
            @Nullable Object sendBuf,
            int sendCount,
            @Nullable Datatype sendType,
            @Nullable Object recvBuf,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        handler.run(() -> blocking()
                .gather(
                        part(sendBuf, sendCount, sendType),
                        part(recvBuf, recvCounts, recvDispls, recvType),
                        rank(root)));
    }

    public Request iGatherv(
            @Nullable Buffer sendBuf,
            int sendCount,
            @Nullable Datatype sendType,
            @Nullable Buffer recvBuf,
            int @Nullable [] recvCounts,
            int @Nullable [] recvDispls,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        return handler.call(() -> request(async().gather(
                        part(sendBuf, sendCount, sendType),
                        part(recvBuf, recvCounts, recvDispls, recvType),
                        rank(root))));
    }

    public void gather(Object buf, int count, Datatype type, int root) throws MPIException {
        handler.run(() -> blocking().gather(part(buf, count, type), false, rank(root)));
    }

    public Request iGather(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return handler.call(() -> request(async().gather(part(buf, count, type), false, rank(root))));
    }

    public void gatherv(Object buf, int[] counts, int[] displs, Datatype type, int root) throws MPIException {
        handler.run(() -> blocking().gather(part(buf, counts, displs, type), true, rank(root)));
    }

    public Request iGatherv(Buffer buf, int[] counts, int[] displs, Datatype type, int root) throws MPIException {
        return handler.call(() -> request(async().gather(part(buf, counts, displs, type), true, rank(root))));
    }

    public void gatherv(Object buf, int count, Datatype type, int root) throws MPIException {
        handler.run(() -> blocking().gather(part(buf, count, type), true, rank(root)));
    }

    public Request iGatherv(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return handler.call(() -> request(async().gather(part(buf, count, type), true, rank(root))));
    }

    public void scatter(
            @Nullable Object sendBuf,
            int sendCount,
            @Nullable Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        handler.run(() ->
                blocking().scatter(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType), rank(root)));
    }

    public Request iScatter(
            @Nullable Buffer sendBuf,
            int sendCount,
            @Nullable Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        return handler.call(() -> request(
                async().scatter(part(sendBuf, sendCount, sendType), part(recvBuf, recvCount, recvType), rank(root))));
    }

    public void scatterv(
            @Nullable Object sendBuf,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            @Nullable Datatype sendType,
            @Nullable Object recvBuf,
            int recvCount,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        handler.run(() -> blocking()
                .scatter(
                        part(sendBuf, sendCounts, sendDispls, sendType),
                        part(recvBuf, recvCount, recvType),
                        rank(root)));
    }

    public Request iScatterv(
            @Nullable Buffer sendBuf,
            int @Nullable [] sendCounts,
            int @Nullable [] sendDispls,
            @Nullable Datatype sendType,
            @Nullable Buffer recvBuf,
            int recvCount,
            @Nullable Datatype recvType,
            int root)
            throws MPIException {
        return handler.call(() -> request(async().scatter(
                        part(sendBuf, sendCounts, sendDispls, sendType),
                        part(recvBuf, recvCount, recvType),
                        rank(root))));
    }

    public void scatter(Object buf, int count, Datatype type, int root) throws MPIException {
        handler.run(() -> blocking().scatter(part(buf, count, type), false, rank(root)));
    }

    public Request iScatter(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return handler.call(() -> request(async().scatter(part(buf, count, type), false, rank(root))));
    }

    public void scatterv(Object buf, int[] counts, int[] displs, Datatype type, int root) throws MPIException {
        handler.run(() -> blocking().scatter(part(buf, counts, displs, type), true, rank(root)));
    }

    public Request iScatterv(Buffer buf, int[] counts, int[] displs, Datatype type, int root) throws MPIException {
        return handler.call(() -> request(async().scatter(part(buf, counts, displs, type), true, rank(root))));
    }

    public void scatterv(Object buf, int count, Datatype type, int root) throws MPIException {
        handler.run(() -> blocking().scatter(part(buf, count, type), true, rank(root)));
    }

    public Request iScatterv(Buffer buf, int count, Datatype type, int root) throws MPIException {
        return handler.call(() -> request(async().scatter(part(buf, count, type), true, rank(root))));
    }
}
