package org.backplane.mpi.core;

import java.util.ArrayList;
import java.util.List;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/** How calls get from a user's handle to its link: at once while it is open, after a wait while it is frozen. */
abstract class Doorway {
    final Consumer consumer;

    /** Changes at a switch, while no call is under way and {@link #barred} keeps new ones out. */
    Link link;

    volatile boolean closed;
    private volatile boolean frozen;

    /** Whether the handle is closed or frozen, so that a call reads one flag. */
    private volatile boolean barred;

    /** What waits for the thaw. */
    private final List<Runnable> deferred = new ArrayList<>(0);

    Doorway(Consumer consumer, Link link) {
        this.consumer = consumer;
        this.link = link;
    }

    /** Why a call is refused. */
    abstract Failure stale();

    /** Begins a call of one of the {@link Link}'s kinds, which closing the lane ends. */
    final Lane enter(int kind) {
        Link entered = link;
        Lane lane = entered.enter(kind);
        // Entering is a fence, so either this call sees that a switch has begun, or the switch sees the call.
        return lane != null && !barred && link == entered ? lane : enterSlowly(lane, kind);
    }

    /** Makes other threads' calls wait. */
    final synchronized void freeze() {
        frozen = true;
        barred = true;
    }

    final void thaw() {
        List<Runnable> due;
        synchronized (this) {
            frozen = false;
            barred = closed;
            due = List.copyOf(deferred);
            deferred.clear();
        }
        due.forEach(Runnable::run);
    }

    /**
     * Keeps an ending for the thaw, if the handle is frozen: it must not wait, and the other ranks do not expect it.
     */
    final synchronized boolean defer(Runnable ending) {
        return frozen && deferred.add(ending);
    }

    final synchronized Link currentLink() {
        return link;
    }

    final synchronized void shut() {
        closed = true;
        barred = true;
    }

    private Lane enterSlowly(@Nullable Lane entered, int kind) {
        Lane lane = entered;
        while (true) {
            if (lane != null) {
                lane.close();
            }
            boolean switching = !closed && frozen && !consumer.source.awaitSwitch();
            Link current = currentLink();
            lane = closed ? null : current.enter(kind);
            if (lane != null && (switching || !barred) && link == current) {
                return lane;
            }
            if (lane == null && (closed || switching || (!frozen && currentLink() == current))) {
                throw stale();
            }
        }
    }
}
