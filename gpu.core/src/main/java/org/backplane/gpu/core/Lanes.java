package org.backplane.gpu.core;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.backplane.gpu.spi.Context;

/**
 * The queues behind a session's streams. That of a closed stream is kept for the next, so any thread can wait for all
 * of them without holding any.
 */
final class Lanes {
    private final Site site;
    private final Context context;
    private final Deque<Lane> idle = new ArrayDeque<>();
    private final AtomicReference<Lane[]> all = new AtomicReference<>(new Lane[0]);

    Lanes(Site site, Context context) {
        this.site = site;
        this.context = context;
    }

    synchronized Lane take() {
        if (!idle.isEmpty()) {
            return idle.pop();
        }
        Lane[] more = Arrays.copyOf(all(), all().length + 1);
        Lane lane = new Lane(context.queue());
        more[more.length - 1] = lane;
        all.set(more);
        return lane;
    }

    synchronized void giveBack(Lane lane) {
        idle.push(lane);
    }

    /** Waits for all the work so far. */
    void await() {
        for (Lane lane : all()) {
            lane.await();
        }
    }

    /** As {@link #await}, going on past a queue that has failed. */
    void drain() {
        for (Lane lane : all()) {
            site.quietly(lane::await);
        }
    }

    void close() {
        for (Lane lane : all()) {
            site.quietly(lane::close);
        }
    }

    private Lane[] all() {
        return Objects.requireNonNull(all.get());
    }
}
