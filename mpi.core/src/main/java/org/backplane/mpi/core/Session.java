package org.backplane.mpi.core;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.backplane.diagnosis.Observer;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.jspecify.annotations.Nullable;

/** An open back end with all its communicators, shared by every consumer. The back end closes after the last. */
final class Session {
    final Backend backend;
    final Progress progress;
    final Observer observer;

    final Watcher watcher = new Watcher();
    final Vigil vigil = new Vigil();
    final int maxTag;
    final Link world;
    final Link self;
    final @Nullable Link parent;
    final Dynamics dynamics;

    /** The links that have not been freed. */
    private final Set<Link> links = new LinkedHashSet<>();

    /** Those that are closed, but still have calls under way or requests pending. */
    private final Set<Link> draining = new LinkedHashSet<>();

    /** Those of the windows, files and the like that have not ended. */
    private final Set<Guard> guards = new LinkedHashSet<>();

    private volatile boolean closed;

    /** {@code account} is that of the profile, if one is kept. */
    Session(Backend backend, @Nullable String account) {
        this.backend = backend;
        this.progress = new Progress(backend);
        this.maxTag = backend.maxTag();
        this.world = link(backend.world());
        this.self = link(backend.self());
        this.dynamics = backend.dynamics();
        Context parents = dynamics.parent();
        this.parent = parents == null ? null : link(parents);
        this.observer = new Observer(account);
    }

    boolean isClosed() {
        return closed;
    }

    synchronized List<Link> links() {
        return List.copyOf(links);
    }

    /** Takes charge of a new communicator. */
    synchronized Link link(Context context) {
        Link link = new Link(this, context);
        links.add(link);
        if (closed) {
            link.close();
        }
        freeDrained();
        return link;
    }

    /** Keeps the back end open until a guard is forgotten. Returns false if the session is closed. */
    synchronized boolean track(Guard guard) {
        guards.add(guard);
        return !closed;
    }

    synchronized void forget(Guard guard) {
        guards.remove(guard);
        closeIfIdle();
    }

    /** The handles that ranks must still close together. Each describes itself. */
    synchronized List<Guard> guards() {
        return List.copyOf(guards);
    }

    /**
     * Ends a consumer's persistent requests and matched messages, and withdraws its pending receives, also those on
     * communicators that it has closed.
     */
    synchronized void cancelReceives(Consumer consumer) {
        for (Link link : List.copyOf(links)) {
            link.cancelReceives(consumer);
        }
        freeDrained();
    }

    /** Refuses new calls, and frees each communicator as soon as no call is under way on it. */
    synchronized void close() {
        closed = true;
        guards().forEach(Guard::revoke);
        List.copyOf(links).forEach(Link::close);
        freeDrained();
    }

    /**
     * Frees a closed link once its calls and requests have completed. MPI would allow that sooner, but Open MPI reads
     * the freed communicator if such a request fails.
     */
    synchronized void retire(Link link) {
        draining.add(link);
        freeDrained();
    }

    /** Frees a link that has been barred, together with its other ranks, when it has come to rest. */
    void disconnect(Link link) {
        for (long round = 0; !link.drain(closed); round++) {
            Waiting.backOff(round);
        }
        try {
            dynamics.disconnect(link.context);
        } finally {
            synchronized (this) {
                links.remove(link);
                closeIfIdle();
            }
        }
    }

    /** Whether a communicator is open to a job that was spawned or connected, or to the one that spawned this. */
    synchronized boolean reachesOutside() {
        return links.stream().anyMatch(link -> dynamics.reachesOutside(link.context));
    }

    /** Frees each closed link that has come to rest. */
    synchronized void freeDrained() {
        if (draining.isEmpty()) {
            return;
        }
        for (Link link : List.copyOf(draining)) {
            if (link.drain(closed)) {
                draining.remove(link);
                links.remove(link);
                link.free();
            }
        }
        closeIfIdle();
    }

    private void closeIfIdle() {
        if (links.isEmpty() && guards.isEmpty()) {
            observer.close();
            progress.close();
        }
    }
}
