package org.backplane.mpi.relay;

import java.io.IOException;
import java.io.ObjectStreamException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Seclusion;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** One job, which a thread of its own sees from start to end. */
final class RunningWorkers implements WorkerJob {
    /** That of a process that has been told to terminate. */
    private static final int CANCELLED = 143;

    /** How long workers whose program has returned get to exit, when their job is closed. */
    private static final int LEAVING_SECONDS = 10;

    private final Host host;
    private final Assignment assignment;
    private final CompletableFuture<Connected> connected = new CompletableFuture<>();

    private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();
    private final CompletableFuture<Failure> failure = new CompletableFuture<>();
    private final CompletableFuture<Integer> gone = new CompletableFuture<>();
    private final CompletableFuture<Integer> delivered = new CompletableFuture<>();
    private volatile @Nullable RemoteBackend backend;
    private volatile @Nullable JobProcess command;

    RunningWorkers(Host host, Assignment assignment) {
        this.host = host;
        this.assignment = assignment;
    }

    /** Starts the job, and gives what completes when no process of it is left. */
    CompletableFuture<?> start() {
        Threads.start("job", this::supervise);
        return gone;
    }

    @Override
    public Intercommunicator communicator() {
        try {
            return awaited(connected).workers();
        } catch (Failure cause) {
            throw (cause.errorClass() == ErrorClass.INTERRUPTED
                            ? cause
                            : new Failure(ErrorClass.SPAWN, String.valueOf(cause.getMessage())))
                    .in("communicator", Mpi.NO_RANK);
        }
    }

    @Override
    public void await() {
        JobProcess running = command;
        if (running != null && running.isDelivering()) {
            throw new Failure(
                            ErrorClass.OTHER,
                            "a consumer of the workers' output would wait for itself; call this on another thread")
                    .in("await", Mpi.NO_RANK);
        }
        takeLeave();
        try {
            awaited(delivered);
            if (failure.isDone()) {
                throw failure.join();
            }
        } catch (Failure cause) {
            throw cause.in("await", Mpi.NO_RANK);
        }
    }

    @Override
    public CompletableFuture<Integer> onExit() {
        // What depends on it must not hold up the job's own thread.
        return gone.thenApplyAsync(status -> status, work -> Threads.start("exit", work));
    }

    @Override
    public void cancel() {
        if (!gone.isDone()) {
            stop("the workers have been cancelled");
        }
    }

    @Override
    public void close() {
        RemoteBackend known = backend;
        if (known == null || !known.haveWorkersReturned()) {
            cancel();
        }
        takeLeave();
        if (gone.thenApply(status -> false)
                .completeOnTimeout(true, LEAVING_SECONDS, TimeUnit.SECONDS)
                .join()) {
            cancel();
        }
        gone.join();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A job that has not started has nothing to close.
    private void takeLeave() {
        connected.thenAccept(Connected::close);
    }

    private void stop(String cause) {
        // Calls fail at once, and do not wait for the processes to go.
        fail(cause);
        stopping.complete(true);
    }

    private void fail(String cause) {
        failure.complete(new Failure(ErrorClass.UNAVAILABLE, cause));
        connected.completeExceptionally(failure.join());
    }

    private void supervise() {
        int status = 1;
        JobProcess process = null;
        try (Rendezvous place = new Rendezvous()) {
            process = new JobProcess(host.installation().prepare(assignment, place.folder, place.socket), assignment);
            command = process;
            Threads.start("reader", () -> converse(place));
            status = watch(process);
        } catch (IOException | InterruptedException | RuntimeException e) {
            fail("the workers cannot run: " + e.getMessage());
        } finally {
            connected.completeExceptionally(
                    new Failure(ErrorClass.SPAWN, "the workers have ended before they could be reached"));
            gone.complete(status);
        }
        try {
            if (process != null) {
                process.awaitOutput();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        delivered.complete(status);
    }

    private int watch(JobProcess process) throws InterruptedException {
        CompletableFuture.anyOf(process.onExit(), stopping).join();
        boolean told = stopping.isDone();
        if (told) {
            process.stop();
        }
        int status = process.awaitEnd();
        if (status != 0) {
            fail("the workers have failed: " + process.account());
        }
        return told && status == 0 ? CANCELLED : status;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Each of these ends in one of this job's own futures.
    private void converse(Rendezvous place) {
        try {
            SocketChannel channel = place.accept();
            String version = Greeting.read(channel);
            if (!version.isEmpty() && !version.equals(host.version())) {
                stop("the installation in " + host.installation().home() + " is of Backplane " + version
                        + ", and this application has " + host.version() + "; set " + Workers.HOME
                        + " to one of that version");
                return;
            }
            Connection<RemoteBackend, Relay> relay = new Connection<>(channel);
            failure.thenAccept(relay::fail);
            gone.thenRun(() -> relay.fail(new Failure(ErrorClass.UNAVAILABLE, "the workers have ended")));
            // If the relay has gone, the job is ending, and its command will tell why.
            relay.onBreak().thenAccept(cause -> {
                if (!(cause instanceof IOException) || cause instanceof ObjectStreamException) {
                    stop("the workers can no longer be reached: " + cause);
                }
            });
            RemoteBackend remote = new RemoteBackend(relay, this::cancel);
            backend = remote;
            remote.onStart().thenRunAsync(() -> connect(remote), work -> Threads.start("start", work));
            relay.listen(remote, Runnable::run);
        } catch (IOException jobHasEnded) {
            // Its status tells why.
        }
    }

    private void connect(RemoteBackend remote) {
        try {
            Seclusion.Use use = host.seclusion().open("workers", onExit -> remote, host.user());
            Intercommunicator workers = use.mpi().parent().orElseThrow();
            workers.setName("workers");
            connected.complete(new Connected(remote, use, workers));
        } catch (RuntimeException e) {
            stop("the workers cannot be reached: " + e);
        }
    }

    private static <V> V awaited(CompletableFuture<V> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw Connection.failureOf(Objects.requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure(ErrorClass.INTERRUPTED, "the thread was interrupted; the workers go on");
        }
    }

    /**
     * What all of one bundle's jobs share.
     *
     * @param version that of this bundle
     */
    record Host(Installation installation, String version, Seclusion seclusion, Bundle user) {}

    private record Connected(RemoteBackend backend, Seclusion.Use use, Intercommunicator workers) {
        void close() {
            use.close();
            backend.relay.tell(Relay::callerIsDone);
        }
    }
}
