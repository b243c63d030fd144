package org.backplane.mpi.core;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Liaison;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ProgramLauncher;
import org.backplane.mpi.spi.RunningJob;
import org.jspecify.annotations.Nullable;

/** A provider from the time that it appears until it goes. Its session opens on first use. */
final class Engagement implements Source {
    final Map<String, Object> properties;
    final MpiProvider provider;
    final Supplier<Optional<ProgramLauncher>> launcher;

    private final Supplier<Optional<Liaison>> liaison;
    private final Features own;
    private final @Nullable String account;
    private final Collection<Features> installed;
    private final Ancestry ancestry = new Ancestry();
    private final Lock opening = new ReentrantLock();
    private volatile @Nullable Session session;
    private volatile boolean ended;

    /** The number of switches that need the session to stay open, because other ranks count on it. */
    private final AtomicInteger holds = new AtomicInteger();

    /** {@code installed} is a live view of all the providers that a user could select. */
    Engagement(
            Map<String, Object> properties,
            Collection<Features> installed,
            MpiProvider provider,
            Supplier<Optional<ProgramLauncher>> launcher,
            Supplier<Optional<Liaison>> liaison,
            @Nullable String account) {
        this.account = account;
        this.launcher = launcher;
        this.liaison = liaison;
        this.properties = Map.copyOf(properties);
        this.own = Features.of(properties);
        this.installed = installed;
        this.provider = provider;
    }

    @Override
    public Engagement engagement() {
        return this;
    }

    @Override
    public void enrol(Consumer consumer, java.util.function.Consumer<Session> definition) {
        definition.accept(session());
    }

    @Override
    public Ancestry ancestry() {
        return ancestry;
    }

    String name() {
        return own.provider();
    }

    /** Tells libraries apart, alike on all ranks. */
    String release() {
        return properties.get(Mpi.VENDOR) + " " + properties.get(Mpi.VERSION);
    }

    String library() {
        return String.valueOf(properties.get(Mpi.LIBRARY));
    }

    boolean hasEnded() {
        return ended;
    }

    Set<Feature> features() {
        return own.all();
    }

    /** What every operation that needs a feature calls first. */
    void require(Feature feature) {
        own.require(feature, installed);
    }

    /** The session. Opening it waits for the other ranks. */
    Session session() {
        return session(null);
    }

    /** The session, for which the provider may have to join a job that is running. */
    Session session(@Nullable RunningJob job) {
        Session open = session;
        if (open == null) {
            open = open(job);
        }
        if (isOver()) {
            open.close();
            throw gone();
        }
        return open;
    }

    /** Closes the session. It does not wait for one that is opening: that one's opener closes it. */
    void end() {
        ended = true;
        Session open = session;
        if (open != null && isOver()) {
            open.close();
        }
    }

    /**
     * Puts off the closing until {@link #letGo()}, which must follow, and returns whether the provider is still there.
     */
    boolean hold() {
        holds.incrementAndGet();
        return !ended;
    }

    void letGo() {
        if (holds.decrementAndGet() == 0 && ended) {
            end();
        }
    }

    private boolean isOver() {
        return ended && holds.get() == 0;
    }

    private Session open(@Nullable RunningJob job) {
        opening.lock();
        try {
            Session open = session;
            if (open == null) {
                if (isOver()) {
                    throw gone();
                }
                Backend backend = job == null ? provider.open(this::end) : provider.join(this::end, job);
                Optional<Liaison> outside = liaison.get();
                open = new Session(outside.isPresent() ? outside.get().forWorker(backend) : backend, account);
                session = open;
            }
            return open;
        } finally {
            opening.unlock();
        }
    }

    Failure gone() {
        return new Failure(
                ErrorClass.UNAVAILABLE,
                "the provider " + own.provider()
                        + " has been stopped, or the JVM is exiting; get the Mpi service again");
    }
}
