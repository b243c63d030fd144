package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.backplane.memory.Span;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Combining;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Neighbourhood;
import org.jspecify.annotations.Nullable;

/**
 * Guards a provider's communicator, so that it is freed only when no call is under way, and hands each call a
 * {@link Lane} of its own. A lone caller gets the first lane for one atomic step; any others take the monitor.
 */
final class Link {
    /** The kinds of call. */
    static final int ORDINARY = 0;

    static final int COLLECTIVE = 1;

    private static final int IN_USE = 2;
    private static final int CLOSED = 4;
    private static final VarHandle FIRST_USE = Fields.handle(MethodHandles.lookup(), "firstUse", int.class);

    final Session session;
    final Context context;
    final int rank;
    final int size;
    final boolean inter;

    /** The number of ranks that a message can go to. */
    final int peers;

    /** The number of pending requests that could receive a message from this rank. */
    final AtomicInteger receivesFromSelf = new AtomicInteger();

    final Set<Dependent> dependents = ConcurrentHashMap.newKeySet();

    /** Found at the first neighbourhood call. */
    volatile @Nullable Neighbourhood neighbourhood;

    /** Whether a collective operation of several calls is under way. */
    final AtomicBoolean inCompound = new AtomicBoolean();

    /** What {@link #balance()} has besides the lanes' own, such as receives that have been cancelled. */
    final AtomicLong ledger;

    /** Whether a consumer has lost it, which the other ranks may not know. */
    volatile boolean revoked;

    private final Lane first;
    private final List<Lane> lanes = new ArrayList<>(1);
    private final Deque<Lane> spare = new ArrayDeque<>(0);

    /** 0 while the first lane is free, else {@link #IN_USE} with the kind of its call. */
    private volatile int firstUse;

    /** What bars a call: {@link #CLOSED}, and {@link #COLLECTIVE} while one of the other lanes has such a call. */
    private volatile int bars;

    private @Nullable Lane collectiveLane;

    Link(Session session, Context context) {
        this.session = session;
        this.context = context;
        this.rank = context.rank();
        this.size = context.size();
        this.inter = context.remoteSize() > 0;
        this.peers = inter ? context.remoteSize() : size;
        this.ledger = context.ledger();
        this.first = new Lane(this);
        lanes.add(first);
    }

    /** Begins a call, which closing the lane ends. Returns null if the link is closed. */
    @Nullable
    Lane enter(int kind) {
        Combining.refuseIfInside();
        if (!FIRST_USE.compareAndSet(this, 0, IN_USE | kind)) {
            return enterAlongside(kind);
        }
        return (bars & (CLOSED | kind)) == 0 ? first : enterIfUnbarred(kind);
    }

    void exit(Lane lane) {
        if (lane == first) {
            FIRST_USE.setRelease(this, 0);
        } else {
            exitAlongside(lane);
        }
        // With no fence here, this and a closer may each leave the freeing to the other. The session then does it at
        // its next chance.
        if ((bars & CLOSED) != 0) {
            session.freeDrained();
        }
    }

    /** Refuses new calls, and has the session free the communicator when it can. */
    void close() {
        if (bar()) {
            session.retire(this);
        }
    }

    /** Refuses new calls. Returns true only the first time, to the caller that must see to the freeing. */
    synchronized boolean bar() {
        int before = bars;
        bars = before | CLOSED;
        return (before & CLOSED) == 0;
    }

    boolean isBarred() {
        return (bars & CLOSED) != 0;
    }

    /**
     * Whether a message must go as a synchronous copy; see {@link Backend#uncheckedToSelfBelow()}.
     *
     * @param room the bytes that the caller's own receive has for it, if it has one
     */
    boolean isUnchecked(Span<?> data, int destination, long room) {
        return destination == rank
                && !inter
                && data.bytes() < session.backend.uncheckedToSelfBelow()
                && (data.bytes() > room || receivesFromSelf.get() > 0 || calls() > 1);
    }

    void introduce(Neighbourhood near) {
        context.setNeighbourhood(near);
        neighbourhood = near;
    }

    /** How many more messages this rank has sent than received. It is exact while nothing is under way. */
    long balance() {
        return ledger.get() + lanes().stream().mapToLong(lane -> lane.balance).sum();
    }

    long collectives() {
        return lanes().stream().mapToLong(lane -> lane.collectives).sum();
    }

    void free() {
        long unreceived = balance();
        ledger.set(unreceived);
        if (revoked && (size > 1 || inter || unreceived != 0)) {
            context.abandon();
        } else {
            context.free();
        }
    }

    /** Some consumers' persistent requests, in the order in which they were prepared. */
    List<CorePersistent> persistents(Predicate<Consumer> whose) {
        return dependents.stream()
                .filter(dependent -> dependent instanceof CorePersistent && whose.test(dependent.owner().consumer))
                .map(CorePersistent.class::cast)
                .sorted(Comparator.comparingLong(request -> request.serial))
                .toList();
    }

    /** Describes a request of some consumers that is pending, or a message that they have matched. */
    Optional<String> unfinished(Predicate<Consumer> whose) {
        for (Dependent dependent : dependents) {
            if (whose.test(dependent.owner().consumer)
                    && !(dependent instanceof CorePersistent idle && idle.pollInPassing())) {
                return Optional.of(
                        dependent instanceof CorePersistent
                                ? "there is a " + dependent
                                : "a matched message has not been received");
            }
        }
        return lanes().stream()
                .flatMap(lane -> lane.pending.find(whose).stream())
                .findFirst()
                .map(request -> "there is a " + request);
    }

    /** Ends the dependents of one consumer, and withdraws its pending receives. */
    void cancelReceives(Consumer consumer) {
        for (Dependent dependent : dependents) {
            if (dependent.owner().consumer == consumer) {
                dependent.dismiss();
            }
        }
        for (Lane lane : lanes()) {
            lane.pending.cancelReceives(consumer);
        }
    }

    /** Returns whether a closed link has no call under way and no request pending; {@code abandon} ends the latter. */
    boolean drain(boolean abandon) {
        if (calls() > 0) {
            return false;
        }
        dependents.forEach(dependent -> dependent.end(first));
        dependents.clear();
        boolean drained = true;
        for (Lane lane : lanes()) {
            drained &= lane.pending.drain(abandon);
        }
        return drained;
    }

    synchronized List<Lane> lanes() {
        return List.copyOf(lanes);
    }

    /** The number of calls under way. */
    synchronized int calls() {
        return lanes.size() - spare.size() - (firstUse == 0 ? 1 : 0);
    }

    /** Looks again under the monitor, since another collective call raises its bar for a moment even if it fails. */
    private @Nullable Lane enterIfUnbarred(int kind) {
        int barred;
        synchronized (this) {
            barred = bars & (CLOSED | kind);
        }
        if (barred == 0) {
            return first;
        }
        exit(first);
        if (barred == COLLECTIVE) {
            throw concurrent();
        }
        return null;
    }

    private synchronized @Nullable Lane enterAlongside(int kind) {
        int before = bars;
        if ((before & CLOSED) != 0) {
            return null;
        }
        bars = before | kind;
        if (((before | firstUse) & kind) != 0) {
            bars = before;
            throw concurrent();
        }
        Lane lane = spare.poll();
        if (lane == null) {
            lane = new Lane(this);
            lanes.add(lane);
        }
        collectiveLane = kind == COLLECTIVE ? lane : collectiveLane;
        return lane;
    }

    private synchronized void exitAlongside(Lane lane) {
        spare.push(lane);
        if (lane == collectiveLane) {
            collectiveLane = null;
            bars = bars & ~COLLECTIVE;
        }
    }

    static Failure concurrent() {
        return new Failure(
                ErrorClass.CONCURRENT,
                "another thread is in a collective call on this communicator; give each thread a duplicate");
    }
}
