package mpi;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The reductions of a {@link Comm}. A form with one buffer works in place. */
abstract class ReductionCalls extends ExchangeCalls {
    public void reduce(@Nullable Object sendBuf, @Nullable Object recvBuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        try {
            blocking().reduce(sendBuf, 0, recvBuf, 0, count, type.type(), op.on(type), rank(root));
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iReduce(
            @Nullable Buffer sendBuf, @Nullable Buffer recvBuf, int count, Datatype type, Op op, int root)
            throws MPIException {
        return handler.call(
                () -> request(async().reduce(sendBuf, 0, recvBuf, 0, count, type.type(), op.on(type), rank(root))));
    }

    public void reduce(Object buf, int count, Datatype type, Op op, int root) throws MPIException {
        try {
            group().reduce(op.operands(buf, count, type), op.reduction(type), rank(root));
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iReduce(Buffer buf, int count, Datatype type, Op op, int root) throws MPIException {
        return handler.call(
                () -> request(group().async().reduce(op.operands(buf, count, type), op.reduction(type), rank(root))));
    }

    public void allReduce(Object sendBuf, Object recvBuf, int count, Datatype type, Op op) throws MPIException {
        try {
            blocking().allReduce(sendBuf, 0, recvBuf, 0, count, type.type(), op.on(type));
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iAllReduce(Buffer sendBuf, Buffer recvBuf, int count, Datatype type, Op op) throws MPIException {
        return handler.call(() -> request(async().allReduce(sendBuf, 0, recvBuf, 0, count, type.type(), op.on(type))));
    }

    public void allReduce(Object buf, int count, Datatype type, Op op) throws MPIException {
        try {
            group().allReduce(op.operands(buf, count, type), op.reduction(type));
        } catch (RuntimeException e) {
            throw handler.raise(e);
        }
    }

    public Request iAllReduce(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return handler.call(
                () -> request(group().async().allReduce(op.operands(buf, count, type), op.reduction(type))));
    }

    public void reduceScatter(Object sendBuf, Object recvBuf, int[] counts, Datatype type, Op op) throws MPIException {
        handler.run(() -> blocking().reduceScatter(sendBuf, 0, recvBuf, 0, counts, type.type(), op.on(type)));
    }

    public Request iReduceScatter(Buffer sendBuf, Buffer recvBuf, int[] counts, Datatype type, Op op)
            throws MPIException {
        return handler.call(
                () -> request(async().reduceScatter(sendBuf, 0, recvBuf, 0, counts, type.type(), op.on(type))));
    }

    public void reduceScatter(Object buf, int[] counts, Datatype type, Op op) throws MPIException {
        handler.run(() -> blocking().reduceScatter(buf, counts, type.type(), op.on(type)));
    }

    public Request iReduceScatter(Buffer buf, int[] counts, Datatype type, Op op) throws MPIException {
        return handler.call(() -> request(async().reduceScatter(buf, counts, type.type(), op.on(type))));
    }

    public void reduceScatterBlock(Object sendBuf, Object recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        handler.run(() -> blocking().reduceScatter(sendBuf, recvBuf, count, type.type(), op.on(type)));
    }

    public Request iReduceScatterBlock(Buffer sendBuf, Buffer recvBuf, int count, Datatype type, Op op)
            throws MPIException {
        return handler.call(() -> request(async().reduceScatter(sendBuf, recvBuf, count, type.type(), op.on(type))));
    }

    public void reduceScatterBlock(Object buf, int count, Datatype type, Op op) throws MPIException {
        handler.run(
                () -> group().reduceScatter(op.operands(buf, (long) count * api().size(), type), op.reduction(type)));
    }

    public Request iReduceScatterBlock(Buffer buf, int count, Datatype type, Op op) throws MPIException {
        return handler.call(() -> request(group().async()
                .reduceScatter(op.operands(buf, (long) count * api().size(), type), op.reduction(type))));
    }
}
