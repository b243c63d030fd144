package org.backplane.mpi.relay;

import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.SocketChannel;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * One end of a socket on which each side calls the other. Calls are served in the order in which they were made. No
 * caller's thread touches the socket, which an interrupt would close.
 *
 * @param <H> what this end's requests are served with
 * @param <T> the same for the other end
 */
final class Connection<H, T> {
    private final Wire wire;
    private final ExecutorService writer = Executors.newSingleThreadExecutor(work -> Threads.daemon("writer", work));
    private final AtomicLong numbers = new AtomicLong();
    private final Map<Long, CompletableFuture<Object>> unanswered = new ConcurrentHashMap<>();
    private final CompletableFuture<Throwable> broken = new CompletableFuture<>();
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();

    Connection(SocketChannel channel) throws IOException {
        wire = new Wire(channel);
    }

    /** Waits for an answer, keeping an interrupt for later, as a blocking call of MPI does. */
    static <V> V await(CompletableFuture<V> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw failureOf(e);
        }
    }

    static Failure failureOf(Throwable thrown) {
        Throwable cause = thrown instanceof CompletionException ? Objects.requireNonNull(thrown.getCause()) : thrown;
        return cause instanceof Failure known
                ? known
                : new Failure(
                        cause instanceof OutOfMemoryError ? ErrorClass.RESOURCE : ErrorClass.OTHER,
                        "relaying has failed: " + cause,
                        cause);
    }

    /** Gives why the socket can no longer be used, when that is so. Calls go on waiting until {@link #fail}. */
    CompletableFuture<Throwable> onBreak() {
        return broken;
    }

    /** Reads on the calling thread until the socket breaks. */
    void listen(H side, Executor server) {
        try {
            while (true) {
                receive(side, server);
            }
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            broken.complete(e);
        }
    }

    @SuppressWarnings("unchecked") // The other end answers with what the request gives.
    <V> CompletableFuture<V> call(Request<T, V> request) {
        long number = numbers.incrementAndGet();
        CompletableFuture<Object> answer = new CompletableFuture<>();
        unanswered.put(number, answer);
        send(new Call(number, request));
        failUnanswered();
        return (CompletableFuture<V>) answer;
    }

    /** Makes a call whose outcome does not matter. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void tell(Notice<T> notice) {
        call(side -> {
            notice.deliver(side);
            return CompletableFuture.completedFuture(true);
        });
    }

    /** Makes every call fail, now and from now on. The first cause stays. */
    void fail(Failure cause) {
        failure.compareAndSet(null, cause);
        writer.shutdownNow();
        failUnanswered();
    }

    private void failUnanswered() {
        Failure cause = failure.get();
        if (cause != null) {
            unanswered.keySet().forEach(number -> answer(new Answer(number, null, cause)));
        }
    }

    @SuppressWarnings("unchecked") // The other end has these two types the other way round.
    private void receive(H side, Executor server) throws IOException {
        Object message = wire.read();
        if (message instanceof Call call) {
            server.execute(() -> serve(call.number(), (Request<H, ?>) call.request(), side));
        } else {
            answer((Answer) message);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Either outcome is sent.
    private void serve(long number, Request<H, ?> request, H side) {
        CompletableFuture.completedFuture(side).thenCompose(request::serve).whenComplete((value, thrown) -> {
            Failure cause = thrown == null ? null : failureOf(thrown);
            // What has caused it may be of a class that the other end lacks.
            send(new Answer(
                    number,
                    value,
                    cause == null ? null : new Failure(cause.errorClass(), String.valueOf(cause.getMessage()))));
        });
    }

    private void answer(Answer answer) {
        CompletableFuture<Object> waiting = unanswered.remove(answer.number());
        if (waiting != null && answer.failure() != null) {
            waiting.completeExceptionally(answer.failure());
        } else if (waiting != null) {
            waiting.complete(answer.value());
        }
    }

    private void send(Object message) {
        try {
            writer.execute(() -> {
                try {
                    wire.write(message);
                } catch (IOException | RuntimeException | OutOfMemoryError e) {
                    broken.complete(e);
                }
            });
        } catch (RejectedExecutionException failedAlready) {
            // The caller finds the failure.
        }
    }

    /** Code that runs at the other end. It may capture only what a {@link Wire} can carry. */
    @FunctionalInterface
    interface Request<S, V> extends Serializable {
        CompletableFuture<V> serve(S side);
    }

    /** As a {@link Request}, with no answer. */
    @FunctionalInterface
    interface Notice<S> extends Serializable {
        void deliver(S side);
    }

    private record Call(long number, Request<?, ?> request) implements Serializable {}

    private record Answer(
            long number, @Nullable Object value, @Nullable Failure failure) implements Serializable {}
}
