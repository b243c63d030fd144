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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Ending;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ThreadJob;
import org.jspecify.annotations.Nullable;

/** The ranks of one job, and their threads. */
public final class EmbeddedJob implements ThreadJob {
    /** The name by which users select this provider. */
    public static final String PROVIDER = "local";

    /** Each rank is a thread, and each keeps a queue for every other. */
    public static final int MOST_RANKS = 1024;

    final Failure ended =
            new Failure(ErrorClass.UNAVAILABLE, "the job has ended, because another rank has failed or aborted");

    /** The communicators that one member has made for some others, by their context. */
    final Map<Long, Venue> invitations = new ConcurrentHashMap<>();

    /** The groups whose leaders are about to meet. */
    final Map<Long, Bridge.Offer> offers = new ConcurrentHashMap<>();

    private final AtomicLong contexts = new AtomicLong();
    private final List<Rank> ranks = new CopyOnWriteArrayList<>();
    private final List<Backend> backends;
    private final Map<Integer, Thread> threads = new ConcurrentHashMap<>();
    private final Set<Integer> finished = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private final CompletableFuture<Failure> stopping = new CompletableFuture<>();
    private volatile boolean stopped;
    private volatile @Nullable SpawnedBody spawned;
    private int processes;
    private @Nullable ThreadGroup group;
    private @Nullable ClassLoader loader;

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
        backends = backends(enlist(size, ""), null);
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
        group = Thread.currentThread().getThreadGroup();
        loader = Thread.currentThread().getContextClassLoader();
        for (Rank rank : ranks) {
            threads.put(rank.process(), thread(body, rank.process()));
        }
        DeadlockWatch watch = new DeadlockWatch(ranks, threads, finished, bystander);
        List.copyOf(threads.values()).forEach(Thread::start);
        return watch.await(ending);
    }

    @Override
    public void spawnWith(SpawnedBody body) {
        spawned = body;
    }

    @Override
    public synchronized void leave(int rank) {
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
        threads.values().forEach(Thread::interrupt);
        long deadline = System.nanoTime() + patience.toNanos();
        for (Thread thread : threads.values()) {
            TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
        }
    }

    /** What a job that is {@linkplain #run run} can do. */
    public static Feature[] features() {
        return new Feature[] {Feature.DEADLOCK_DETECTION, Feature.COLLECTIVE_CHECKS};
    }

    /** Starts a world of more ranks, and returns what the parents share with it. */
    synchronized Venue spawn(List<Rank> parents, List<Dynamics.Children> children) {
        SpawnedBody body = spawned;
        if (body == null) {
            throw new Failure(ErrorClass.UNSUPPORTED, "this job cannot spawn; start it with 'backplane run'");
        }
        dropFinished();
        long size = children.stream().mapToLong(some -> some.spawn().ranks()).sum();
        if (ranks.size() + size > MOST_RANKS) {
            throw new Failure(
                    ErrorClass.SPAWN,
                    "a JVM has at most " + MOST_RANKS + " ranks at a time, and " + ranks.size() + " are running; spawn"
                            + " fewer than " + size);
        }
        List<Rank> world = enlist(
                (int) size,
                children.stream().map(some -> some.spawn().title()).distinct().collect(Collectors.joining(" and ")));
        Venue both = new Venue(this, parents, world);
        List<Backend> ends = backends(world, both);
        List<Thread> started = new ArrayList<>();
        for (Dynamics.Children some : children) {
            for (int i = 0; i < some.spawn().ranks(); i++) {
                int rank = started.size();
                int process = world.get(rank).process();
                Backend backend = ends.get(rank);
                started.add(thread(number -> body.run(number, rank, some, onExit -> backend), process));
                threads.put(process, started.get(rank));
            }
        }
        started.forEach(Thread::start);
        return both;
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

    /** Makes the ranks of a new world. */
    private List<Rank> enlist(int size, String title) {
        World world = new World(processes, size, title);
        int running = ranks.size() + size;
        List<Rank> made = IntStream.range(processes, processes + size)
                .mapToObj(process -> Rank.of(process, world, running))
                .toList();
        processes += size;
        ranks.addAll(made);
        return made;
    }

    private List<Backend> backends(List<Rank> members, @Nullable Venue withParents) {
        Venue everyone = new Venue(this, members, List.of());
        List<Backend> made = new ArrayList<>();
        for (int rank = 0; rank < members.size(); rank++) {
            Seat world = new Seat(everyone, rank, true);
            Seat self = new Seat(new Venue(this, List.of(world.owner), List.of()), 0, true);
            Seat parent = withParents == null ? null : new Seat(withParents, withParents.boundary + rank, true);
            world.name = "MPI_COMM_WORLD";
            self.name = "MPI_COMM_SELF";
            if (parent != null) {
                parent.name = "MPI_COMM_PARENT";
            }
            made.add(new LocalBackend(this, world, self, new LocalDynamics(this, parent)));
        }
        return made;
    }

    /** Forgets the spawned ranks that have returned, so that a job can spawn without end. */
    private void dropFinished() {
        for (Rank rank : List.copyOf(ranks)) {
            if (rank.world().first() > 0 && finished.remove(rank.process())) {
                ranks.remove(rank);
                threads.remove(rank.process());
            }
        }
    }

    /** A spawned rank's thread inherits nothing from its parent's, which may wait for the threads of its group. */
    private Thread thread(Body body, int process) {
        Thread thread =
                new Thread(group, () -> runRank(body, process), "rank-" + process, 0, process < backends.size());
        thread.setContextClassLoader(loader);
        thread.setDaemon(true);
        return thread;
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
