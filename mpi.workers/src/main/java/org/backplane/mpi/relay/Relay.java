package org.backplane.mpi.relay;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * The last rank of a job of workers, which makes the caller's calls. One thread serves them, and polls what they have
 * started. It sleeps when nothing moves, since the workers need the cores.
 */
final class Relay {
    /** How long after the last worker has returned its messages may still arrive. */
    private static final long STRAGGLING_NANOS = 1_000_000_000;

    /** A round of polls that takes longer than this for each is taken to have moved part of a large message. */
    private static final long BUSY_NANOS = 4_000;

    private static final long EAGER_NANOS = 100_000;
    private static final long LONGEST_NAP_NANOS = 1_000_000;

    final Backend backend;
    final Connection<Relay, RemoteBackend> caller;

    private final Partition partition;
    private final List<Transfer> farewells;
    private final BlockingQueue<Runnable> calls = new LinkedBlockingQueue<>();
    private final ExecutorService blockers = Executors.newCachedThreadPool(work -> Threads.daemon("blocking", work));
    private final AtomicInteger blocked = new AtomicInteger();
    private final List<Watch<?>> watches = new ArrayList<>();
    private final Set<Transfer> pending = new HashSet<>();
    private final Map<Long, Post> posts = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private long workersLastSeen;
    private boolean callerIsDone;

    Relay(MpiProvider provider, Connection<Relay, RemoteBackend> caller) {
        this.caller = caller;
        this.backend = provider.open(() -> {});
        this.partition = Partition.of(backend);
        this.farewells = new ArrayList<>(partition.expectFarewells());
    }

    /** Returns when the caller and the workers are done. */
    void run() throws IOException, InterruptedException {
        Threads.start("reader", () -> {
            caller.listen(this, calls::add);
            // This thread may be waiting for one of the caller's reductions.
            caller.fail(Connection.failureOf(caller.onBreak().join()));
        });
        long active = System.nanoTime();
        while (!callerIsDone || !farewells.isEmpty()) {
            long idle = System.nanoTime() - active;
            Runnable call =
                    calls.poll(idle < EAGER_NANOS ? 0 : Math.min(idle / 8, LONGEST_NAP_NANOS), TimeUnit.NANOSECONDS);
            if (call != null) {
                call.run();
                active = System.nanoTime();
            } else if (caller.onBreak().isDone()) {
                throw new IOException(
                        "the workers' caller is lost: " + caller.onBreak().join());
            }
            // Many calls that come together are all started before any is polled.
            if (calls.isEmpty() && poll()) {
                active = System.nanoTime();
            }
        }
        close();
    }

    /** The communicators that the caller starts with. */
    RemoteBackend.Outset outset() {
        return new RemoteBackend.Outset(
                Objects.requireNonNull(adopt(partition.world())),
                Objects.requireNonNull(adopt(backend.self())),
                Objects.requireNonNull(adopt(partition.across())),
                backend.maxTag(),
                backend.uncheckedToSelfBelow());
    }

    void callerIsDone() {
        callerIsDone = true;
    }

    RemoteContext.@Nullable Description adopt(@Nullable Context context) {
        if (context == null) {
            return null;
        }
        long number = numbers.incrementAndGet();
        posts.put(number, new Post(this, context));
        return new RemoteContext.Description(number, context.rank(), context.size(), context.remoteSize());
    }

    Post post(long number) {
        return Objects.requireNonNull(posts.get(number));
    }

    /** Frees a communicator, unless the caller has given up on something that may still use it. */
    void free(long number, boolean abandon) {
        if (post(number).isAtRest()) {
            Context context = Objects.requireNonNull(posts.remove(number)).context;
            if (abandon) {
                context.abandon();
            } else {
                context.free();
            }
        }
    }

    /** Asks again and again until the answer is not null. */
    <V> CompletableFuture<V> polling(Supplier<@Nullable V> question) {
        Watch<V> watch = new Watch<>(question, new CompletableFuture<>(), System.nanoTime());
        watches.add(watch);
        return watch.answer();
    }

    /** Polls a transfer to its end, and gives its outcome. */
    <V> CompletableFuture<V> completing(Transfer transfer, Supplier<V> outcome) {
        pending.add(transfer);
        return polling(() -> {
            if (!isComplete(transfer)) {
                return null;
            }
            pending.remove(transfer);
            Failure failure = transfer.failure();
            if (failure != null) {
                throw failure;
            }
            return outcome.get();
        });
    }

    /** Makes a call that waits for other ranks, on another thread. */
    <V> CompletableFuture<V> blocking(Supplier<V> call) {
        blocked.incrementAndGet();
        CompletableFuture<V> answer = new CompletableFuture<>();
        watches.add(new Watch<>(() -> null, answer, System.nanoTime()));
        return answer.completeAsync(
                () -> {
                    try {
                        return call.get();
                    } finally {
                        blocked.decrementAndGet();
                    }
                },
                blockers);
    }

    /** Returns whether anything seems to have moved. */
    private boolean poll() {
        long start = System.nanoTime();
        if (!farewells.isEmpty()) {
            workersLastSeen = start;
            while (!farewells.isEmpty() && isComplete(farewells.get(0))) {
                farewells.remove(0);
            }
            if (farewells.isEmpty()) {
                caller.tell(RemoteBackend::workersHaveReturned);
            }
        }
        boolean ended = watches.removeIf(watch -> watch.hasEnded(start - STRAGGLING_NANOS, workersLastSeen));
        return ended || (!pending.isEmpty() && System.nanoTime() - start > BUSY_NANOS * (watches.size() + 1));
    }

    private boolean isComplete(Transfer transfer) {
        if (!transfer.isComplete()) {
            backend.poll(transfer);
        }
        return transfer.isComplete();
    }

    private void close() {
        if (blocked.get() > 0) {
            throw new Failure(
                    ErrorClass.OTHER,
                    "the workers have returned without making a collective call that their caller has made");
        }
        pending.stream().filter(transfer -> !isComplete(transfer)).forEach(backend::abandon);
        posts.values().forEach(post -> post.context.abandon());
        partition.whole().free();
        backend.close();
    }

    private record Watch<V>(Supplier<@Nullable V> question, CompletableFuture<V> answer, long since) {
        /** It fails if both it and the last sign of the workers are older than {@code limit}. */
        boolean hasEnded(long limit, long workersLastSeen) {
            try {
                V value = question.get();
                if (value != null) {
                    answer.complete(value);
                } else if (since - limit < 0 && workersLastSeen - limit < 0) {
                    throw new Failure(
                            ErrorClass.UNAVAILABLE, "the workers' program has returned, so this call could never end");
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                answer.completeExceptionally(e);
            }
            return answer.isDone();
        }
    }
}
