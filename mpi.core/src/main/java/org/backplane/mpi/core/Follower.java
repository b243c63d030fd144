package org.backplane.mpi.core;

import java.lang.System.Logger.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.backplane.diagnosis.Observation;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.jspecify.annotations.Nullable;

/**
 * The source of the service that follows the preferred provider. It chooses its first provider when MPI is first used,
 * and lasts until the one that it is on goes away.
 */
final class Follower implements Source {
    /** Ranks learn of a new preference at different times, so only a disagreement that lasts is worth a word. */
    private static final long DISAGREEMENT_NANOS = 5_000_000_000L;

    private final Roster roster;
    private final Runnable orphaned;
    private final Set<Consumer> consumers = ConcurrentHashMap.newKeySet();

    /** Held during a switch, and guards the fields that are not volatile. */
    private final ReentrantLock lock = new ReentrantLock();

    private volatile @Nullable Engagement current;
    private volatile Wish wish = Wish.UNKNOWN;
    private volatile boolean contested;

    private final Set<String> said = new HashSet<>();
    private long contestedSince;

    /** {@code orphaned} is told if a switch has ended on a provider that was stopped meanwhile. */
    Follower(Roster roster, Runnable orphaned) {
        this.roster = roster;
        this.orphaned = orphaned;
    }

    /** Whether MPI has been started through this source, and is on that provider. */
    boolean isOn(Engagement engagement) {
        return current == engagement;
    }

    boolean isOrphaned() {
        Engagement chosen = current;
        return chosen != null && chosen.hasEnded();
    }

    @Override
    public Engagement engagement() {
        Engagement chosen = current;
        return chosen != null ? chosen : roster.first();
    }

    @Override
    public void enrol(Consumer consumer, java.util.function.Consumer<Session> definition) {
        // Finding a provider may take its locks, under which consumers are activated.
        Engagement first = engagement();
        lock.lock();
        try {
            Engagement chosen = Objects.requireNonNullElse(current, first);
            Session session = chosen.session();
            if (current == null) {
                roster.start(chosen, session.world.size);
                current = chosen;
                if (chosen.hasEnded()) {
                    // Whoever ended it may not have seen that this service is on it.
                    current = null;
                    throw chosen.gone();
                }
            }
            definition.accept(session);
            consumers.add(consumer);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Ancestry ancestry() {
        return roster.ancestry;
    }

    @Override
    public void leave(Consumer consumer) {
        consumers.remove(consumer);
    }

    @Override
    @SuppressWarnings("LockNotBeforeTry") // Having got the lock is all that is wanted.
    public boolean awaitSwitch() {
        if (lock.isHeldByCurrentThread()) {
            return false;
        }
        lock.lock();
        lock.unlock();
        return true;
    }

    @Override
    public boolean switchPoint(Consumer consumer) {
        CoreCommunicator world = consumer.world("switchPoint");
        try (Observation seen = Observations.of(world, "switchPoint")) {
            boolean switched = switchIfWished(world);
            if (switched && seen != null) {
                seen.became("switch");
            }
            return switched;
        }
    }

    private boolean switchIfWished(CoreCommunicator world) {
        if (wish.version() != roster.version()) {
            wish = roster.wish();
        }
        Wish own = wish;
        if (!world.allReduce(own.target() != current, Op.OR)) {
            if (contested) {
                contested = false;
            }
            return false;
        }
        lock.lock();
        try {
            return attempt(world, own);
        } finally {
            lock.unlock();
            if (isOrphaned()) {
                orphaned.run();
            }
        }
    }

    private boolean attempt(CoreCommunicator world, Wish own) {
        long start = System.nanoTime();
        if (!contested) {
            contested = true;
            contestedSince = start;
            said.clear();
        }
        Engagement from = engagement();
        Optional<Switch.Refusal> refusal;
        try (Switch move = new Switch(world, from, own, List.copyOf(consumers))) {
            refusal = move.attempt(target -> {
                roster.move(own.text(), target, world.size());
                current = target;
            });
        }
        if (refusal.isEmpty()) {
            contested = false;
            log(
                    world,
                    Level.INFO,
                    "switched from " + from.name() + " to " + engagement().name() + " in "
                            + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms");
        } else if ((!refusal.get().mayPass() || start - contestedSince > DISAGREEMENT_NANOS)
                && said.add(refusal.get().key())) {
            log(
                    world,
                    Level.WARNING,
                    "staying on " + from.name() + ": " + refusal.get().reason());
        }
        return refusal.isEmpty();
    }

    private static void log(Communicator world, Level level, String message) {
        if (world.rank() == 0) {
            System.getLogger(Mpi.CONFIGURATION).log(level, message);
        }
    }
}
