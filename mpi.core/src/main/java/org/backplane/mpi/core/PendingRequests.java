package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * The requests that were started on one lane. The list keeps their memory reachable, and completes those that the user
 * has dropped. Only the lane's holder adds to it, which needs no lock; whoever walks it holds its monitor.
 */
final class PendingRequests {
    private static final int FEWEST_BEFORE_SWEEP = 256;
    private static final VarHandle NEWEST = Fields.handle(MethodHandles.lookup(), "newest", CoreRequest.class);

    private final Progress progress;

    @SuppressWarnings("UnusedVariable") // Used through NEWEST.
    private @Nullable CoreRequest newest;

    private int untilSweep = FEWEST_BEFORE_SWEEP;

    PendingRequests(Progress progress) {
        this.progress = progress;
    }

    void add(CoreRequest request) {
        if (--untilSweep == 0) {
            // The list at least doubles between sweeps, so each request pays for a bounded share of them.
            untilSweep = Math.max(FEWEST_BEFORE_SWEEP, 2 * sweep());
        }
        request.listed = true;
        request.older = newest();
        NEWEST.setRelease(this, request);
    }

    /** A request of some consumers that does not complete now. */
    synchronized Optional<CoreRequest> find(Predicate<Consumer> whose) {
        for (CoreRequest request = newest(); request != null; request = request.older) {
            if (whose.test(request.owner.consumer) && !request.pollInPassing()) {
                return Optional.of(request);
            }
        }
        return Optional.empty();
    }

    /** Shows the requests, the newest first, and polls none. */
    synchronized void forEach(java.util.function.Consumer<CoreRequest> viewer) {
        for (CoreRequest request = newest(); request != null; request = request.older) {
            viewer.accept(request);
        }
    }

    synchronized void cancelReceives(Consumer consumer) {
        for (CoreRequest request = newest(); request != null; request = request.older) {
            if (request.owner.consumer == consumer) {
                progress.cancel(request);
                request.poll();
            }
        }
    }

    /** Returns whether an idle lane has no request pending. With {@code abandon} it sees to that. */
    synchronized boolean drain(boolean abandon) {
        for (CoreRequest request = newest(); abandon && request != null; request = request.older) {
            progress.cancel(request);
            request.poll();
            progress.abandon(request);
        }
        return sweep() == 0;
    }

    /** Unlinks the requests that are done, and returns how many are left. */
    private synchronized int sweep() {
        pollAll();
        int left = 0;
        CoreRequest kept = null;
        CoreRequest request = newest();
        NEWEST.setRelease(this, (CoreRequest) null);
        while (request != null) {
            CoreRequest older = request.older;
            request.older = null;
            request.listed = !request.isDone();
            if (request.listed) {
                if (kept == null) {
                    NEWEST.setRelease(this, request);
                } else {
                    kept.older = request;
                }
                kept = request;
                left++;
            }
            request = older;
        }
        return left;
    }

    /** Polls them together, since in each poll a library may look at all that it has pending. */
    private void pollAll() {
        List<CoreRequest> pending = new ArrayList<>();
        for (CoreRequest request = newest(); request != null; request = request.older) {
            if (!request.isDone() && request.isHarmlessToPoll()) {
                pending.add(request);
            }
        }
        int count = pending.size();
        if (count > 0 && progress.poll(pending.toArray(CoreRequest[]::new), new Transfer[count], 0, count) < 0) {
            // A switch has moved a persistent request to another back end.
            pending.forEach(CoreRequest::poll);
        }
    }

    private @Nullable CoreRequest newest() {
        return (CoreRequest) NEWEST.getAcquire(this);
    }
}
