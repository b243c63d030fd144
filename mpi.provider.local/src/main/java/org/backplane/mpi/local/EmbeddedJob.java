package org.backplane.mpi.local;

import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Ending;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ThreadJob;

/** The ranks of one job, and their threads. */
public final class EmbeddedJob implements ThreadJob {
    /** The name by which users select this provider. */
    public static final String PROVIDER = "local";

    /** Each rank is a thread, and each keeps a queue for every other. */
    public static final int MOST_RANKS = 1024;

    private final Failure ended =
            new Failure(ErrorClass.UNAVAILABLE, "the job has ended, because another rank has failed or aborted");

    /** The groups whose leaders are about to meet. */
    final Map<Long, Bridge.Offer> offers = new ConcurrentHashMap<>();

    private final AtomicLong contexts = new AtomicLong();
    private final List<Rank> ranks;
    private final List<Backend> backends = new ArrayList<>();
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final Set<Integer> finished = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private final CompletableFuture<Failure> stopping = new CompletableFuture<>();
    private volatile boolean stopped;

    /**
     * Makes the ranks, and starts none.
     *
     * @throws IllegalArgumentException if there would be none, or more than {@link #MOST_RANKS}
     */
    public EmbeddedJob(int size) {
        if (size < 1 || size > MOST_RANKS) {
            throw new IllegalArgumentException(
                    "an embedded job cannot have " + size + " ranks; ask for 1 to " + MOST_RANKS);
        }
        ranks = IntStream.range(0, size).mapToObj(rank -> Rank.of(rank, size)).toList();
        Venue everyone = new Venue(this, ranks, List.of());
        for (Rank rank : ranks) {
            Seat world = new Seat(everyone, rank.process(), true);
            Seat self = new Seat(new Venue(this, List.of(rank), List.of()), 0, true);
            world.name = "MPI_COMM_WORLD";
            self.name = "MPI_COMM_SELF";
            backends.add(new LocalBackend(this, world, self));
        }
    }

    @Override
    public MpiProvider provider(int rank) {
        Backend backend = backends.get(rank);
        return onExit -> backend;
    }

    @Override
    public Ending run(Body body, Predicate<ThreadInfo> bystander) throws InterruptedException {
        if (!threads.isEmpty()) {
            throw new IllegalStateException("the job has been run already; make a new one");
        }
        for (Rank rank : ranks) {
            Thread thread = new Thread(() -> runRank(body, rank.process()), "rank-" + rank.process());
            thread.setDaemon(true);
            threads.add(thread);
        }
        DeadlockWatch watch = new DeadlockWatch(ranks, threads, finished, bystander);
        threads.forEach(Thread::start);
        return watch.await(ending);
    }

    @Override
    public void leave(int rank) {
        finished.add(rank);
        if (finished.size() == ranks.size()) {
            ending.complete(new Ending.Finished());
        }
    }

    @Override
    public void fail(int rank, Throwable cause) {
        ending.complete(new Ending.Failed(rank, cause));
    }

    @Override
    public void stop(Duration patience) throws InterruptedException {
        stopped = true;
        ranks.forEach(rank -> rank.mailbox().close(ended));
        stopping.complete(ended);
        threads.forEach(Thread::interrupt);
        long deadline = System.nanoTime() + patience.toNanos();
        for (Thread thread : threads) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
    }

    /** What a job that is {@linkplain #run run} can do. */
    public static Feature[] features() {
        return new Feature[] {Feature.DEADLOCK_DETECTION, Feature.COLLECTIVE_CHECKS};
    }

    /** A new pair of contexts, given by the first. */
    long newContext() {
        return contexts.getAndAdd(2);
    }

    boolean isStopped() {
        return stopped;
    }

    void checkRunning() {
        if (stopped) {
            throw ended;
        }
    }

    /** Never returns. A job that nobody runs is the whole process, and ends as a native one would. */
    void abort(int rank, int status) {
        if (threads.isEmpty()) {
            Runtime.getRuntime().halt(status);
        }
        ending.complete(new Ending.Aborted(rank, status));
        throw stopping.join();
    }

    private void runRank(Body body, int rank) {
        try {
            body.run(rank);
            leave(rank);
        } catch (Throwable failure) {
            fail(rank, failure);
        }
    }
}
