package org.backplane.mpi.relay;

import java.util.concurrent.CompletableFuture;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Envelope;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/** A call that the relay has yet to answer. The answer reaches the user's memory on the thread that polls. */
final class RemoteTransfer<V> extends Transfer {
    private final CompletableFuture<V> answer;
    private final Delivery<V> delivery;
    private final Runnable withdrawal;

    RemoteTransfer(CompletableFuture<V> answer, Delivery<V> delivery, Runnable withdrawal) {
        this.answer = answer;
        this.delivery = delivery;
        this.withdrawal = withdrawal;
    }

    boolean isAnswered() {
        return answer.isDone();
    }

    void poll() {
        if (!isComplete() && answer.isDone()) {
            try {
                complete(delivery.deliver(Connection.await(answer), this));
            } catch (RuntimeException e) {
                fail(Connection.failureOf(e));
            }
        }
    }

    void cancel() {
        withdrawal.run();
    }

    void abandon() {
        answer.completeExceptionally(new Failure(ErrorClass.UNAVAILABLE, "the job's communicators have been closed"));
    }

    /** Waits as a blocking call does, and describes the message in an envelope. */
    void await(Envelope arrived) {
        delivery.deliver(Connection.await(answer), arrived);
    }

    /** What is done with an answer. */
    @FunctionalInterface
    interface Delivery<V> {
        /** Returns whether the transfer has been withdrawn. */
        boolean deliver(V answer, Envelope envelope);
    }
}
