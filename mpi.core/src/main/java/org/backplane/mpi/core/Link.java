package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Guards a provider's communicator. One word of state counts the calls under way, so that it is freed only when there
 * are none, and hands each of them a {@link Lane} of its own. A lone caller pays one atomic step in and one out.
 */
final class Link {
    /** The kinds of call. */
    static final int ORDINARY = 0;

    static final int COLLECTIVE = 1;

    private static final int FIRST_LANE = 2;
    private static final int OTHER_LANE = 4;
    private static final int CLOSED = Integer.MIN_VALUE;
    private static final VarHandle STATE = Fields.handle(MethodHandles.lookup(), "state", int.class);

    final Session session;
    final Context context;
    final int rank;
    final int size;
    final boolean inter;

    /** The number of ranks that a message can go to. */
    final int peers;

    private final Lane first;
    private final List<Lane> lanes = new ArrayList<>(1);
    private final Deque<Lane> spare = new ArrayDeque<>(0);

    /** The sum of the weights of the calls under way, and {@link #CLOSED}. */
    private volatile int state;

    Link(Session session, Context context) {
        this.session = session;
        this.context = context;
        this.rank = context.rank();
        this.size = context.size();
        this.inter = context.remoteSize() > 0;
        this.peers = inter ? context.remoteSize() : size;
        this.first = new Lane(this, FIRST_LANE);
        lanes.add(first);
    }

    /** Begins a call, which closing the lane ends. Returns null if the link is closed. */
    @Nullable
    Lane enter(int kind) {
        return STATE.compareAndSet(this, 0, FIRST_LANE + kind) ? first.begin(kind) : enterAlongside(kind);
    }

    void exit(Lane lane, int weight) {
        if (lane != first) {
            synchronized (this) {
                spare.push(lane);
            }
        }
        if ((int) STATE.getAndAdd(this, -weight) - weight == CLOSED) {
            session.retire(this);
        }
    }

    /** Refuses new calls. The last one to end retires the link. */
    void close() {
        if ((int) STATE.getAndBitwiseOr(this, CLOSED) == 0) {
            session.retire(this);
        }
    }

    /** Withdraws the pending receives that were started through one handle. */
    void cancelReceives(AbstractCommunicator owner) {
        for (Lane lane : lanes()) {
            lane.pending.cancelReceives(owner);
        }
    }

    /** Returns whether an idle link has no request pending any more. With {@code abandon} it sees to that. */
    boolean drain(boolean abandon) {
        boolean drained = true;
        for (Lane lane : lanes()) {
            drained &= lane.pending.drain(abandon);
        }
        return drained;
    }

    private synchronized List<Lane> lanes() {
        return List.copyOf(lanes);
    }

    private @Nullable Lane enterAlongside(int kind) {
        for (int seen = state; seen >= 0; seen = state) {
            if ((seen & kind) != 0) {
                throw new Failure(
                        ErrorClass.CONCURRENT,
                        "another thread is in a collective call on this communicator; give each thread a duplicate");
            }
            int weight = (seen & FIRST_LANE) == 0 ? FIRST_LANE : OTHER_LANE;
            if (STATE.compareAndSet(this, seen, seen + weight + kind)) {
                return (weight == FIRST_LANE ? first : otherLane()).begin(kind);
            }
        }
        return null;
    }

    private synchronized Lane otherLane() {
        Lane lane = spare.poll();
        if (lane == null) {
            lane = new Lane(this, OTHER_LANE);
            lanes.add(lane);
        }
        return lane;
    }
}
