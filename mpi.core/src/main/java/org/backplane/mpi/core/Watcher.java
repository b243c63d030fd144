package org.backplane.mpi.core;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.backplane.mpi.Status;
import org.jspecify.annotations.Nullable;

/** Completes the futures of requests. Its thread exists only while there are any, so other programs pay nothing. */
final class Watcher {
    /**
     * Libraries move data only while they are called, so the thread naps only when nothing has happened for a while.
     */
    private static final long EAGER_NANOS = 2_000_000;

    private static final long NAP_NANOS = 50_000;
    private static final long LINGER_NANOS = 100_000_000;

    private final List<Watch> added = new ArrayList<>();
    private @Nullable Thread thread;

    CompletableFuture<Status> watch(CoreRequest request) {
        Watch watch = new Watch(request);
        if (request.poll()) {
            return watch.completeAsync(request::status, Runnable::run);
        }
        add(watch);
        return watch;
    }

    private synchronized void add(Watch watch) {
        added.add(watch);
        if (thread == null) {
            thread = Daemons.named("backplane-mpi-futures", this::run);
            thread.start();
        } else {
            LockSupport.unpark(thread);
        }
    }

    private void run() {
        List<Watch> watched = new ArrayList<>();
        long lastEvent = System.nanoTime();
        while (true) {
            long quiet = System.nanoTime() - lastEvent;
            boolean news;
            synchronized (this) {
                news = watched.addAll(added);
                added.clear();
                if (watched.isEmpty() && quiet > LINGER_NANOS) {
                    thread = null;
                    return;
                }
            }
            if (watched.removeIf(Watch::settle) || news) {
                lastEvent = System.nanoTime();
            } else if (watched.isEmpty() || quiet > EAGER_NANOS) {
                LockSupport.parkNanos(watched.isEmpty() ? LINGER_NANOS : NAP_NANOS);
            } else {
                Waiting.backOff(Long.MAX_VALUE);
            }
        }
    }

    private static final class Watch extends CompletableFuture<Status> {
        private final CoreRequest request;

        Watch(CoreRequest request) {
            this.request = request;
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            boolean pending = !isDone();
            boolean cancelled = super.cancel(mayInterruptIfRunning);
            if (pending && cancelled) {
                request.cancel();
            }
            return cancelled;
        }

        /** Returns whether the request is done. Its users' actions go to another thread, as they may block. */
        @SuppressWarnings("FutureReturnValueIgnored") // It is this future.
        boolean settle() {
            boolean done;
            try {
                done = request.poll();
            } catch (RuntimeException | Error thrown) {
                completeAsync(() -> {
                    throw thrown;
                });
                return true;
            }
            if (done) {
                completeAsync(request::status);
            }
            return done;
        }
    }
}
