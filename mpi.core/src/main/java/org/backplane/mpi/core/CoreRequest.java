package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.spi.BufferMemory;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.backplane.mpi.spi.WireType;
import org.jspecify.annotations.Nullable;

/** A provider's transfer with the memory that it keeps alive. It changes only under the lock of {@link Progress}. */
sealed class CoreRequest implements Request permits CollectiveRequest, CoreDuplication, CorePersistent {
    private static final VarHandle DONE = Fields.handle(MethodHandles.lookup(), "done", boolean.class);

    final AbstractCommunicator owner;

    /** A persistent request may have another for each run. */
    Transfer transfer;

    /** Where the transfer is. */
    Session session;

    /** The next older request of the same {@link PendingRequests}. */
    @Nullable
    CoreRequest older;

    /** Whether it is among some {@link PendingRequests}. */
    boolean listed;

    /** Those of a message, as the user has given them. */
    int peer = Observation.NONE;

    int tag = Observation.NONE;

    /** The low bits of the id of a thread that waits for it, or 0, in case the job hangs. */
    int waiter;

    /** The type that is received, or null for a send. */
    private final @Nullable ElementType<?> receives;

    private @Nullable Span<?> data;

    /** The thread that started a receive into a buffer, which may be the only one allowed to touch that. */
    private @Nullable Thread confinedTo;

    private @Nullable Failure failure;
    private boolean cancelAsked;
    private boolean fromSelf;
    private @Nullable String standsFor;

    @SuppressWarnings("UnusedVariable") // Used through DONE.
    private boolean done;

    CoreRequest(AbstractCommunicator owner, Transfer transfer, @Nullable Span<?> data, boolean receives) {
        this.owner = owner;
        this.transfer = transfer;
        this.session = owner.link.session;
        this.data = data;
        this.confinedTo = receives && data != null && data.memory().storage() instanceof BufferMemory
                ? Thread.currentThread()
                : null;
        this.receives = receives && data != null ? data.type() : null;
    }

    /** A request for an operation that had nothing to wait for. */
    static CoreRequest completed(AbstractCommunicator owner) {
        CoreRequest request = new CoreRequest(owner, Transfer.SENT, null, false);
        request.settle();
        return request;
    }

    @Override
    public Status await() {
        awaitNanos(Waiting.FOREVER);
        return status();
    }

    @Override
    public Optional<Status> await(Duration timeout) {
        return awaitNanos(Waiting.nanos(timeout)) ? Optional.of(status()) : Optional.empty();
    }

    @Override
    public Optional<Status> test() {
        try (Observation seen = Observations.of(this, "test")) {
            return poll() ? Optional.of(status()) : Optional.empty();
        }
    }

    @Override
    public void cancel() {
        try {
            progress().cancel(this);
        } catch (Failure refusal) {
            throw owner.failed("cancel", refusal);
        }
    }

    @Override
    public final CompletableFuture<Status> toFuture() {
        return session.watcher.watch(this);
    }

    @Override
    public Mpi mpi() {
        return owner.consumer;
    }

    @Override
    public String toString() {
        return (isDone() ? "completed " : "pending ") + operation() + " on " + owner;
    }

    /** Says where a new message goes to or comes from. */
    final void address(int itsPeer, int itsTag) {
        peer = itsPeer;
        tag = itsTag;
    }

    /** Counts a new request in {@link Link#receivesFromSelf} until it is done. */
    void countAsFromSelf() {
        fromSelf = true;
        owner.link.receivesFromSelf.incrementAndGet();
    }

    /** Names the operation of a new request that is not a message, and so cannot be withdrawn. */
    void standFor(String operation) {
        standsFor = operation;
    }

    /** Begins another run of a request that is done. */
    final void restart(Transfer next) {
        if (transfer != next) {
            transfer = next;
        }
        failure = null;
        cancelAsked = false;
        fromSelf = false;
        DONE.setRelease(this, false);
    }

    /** Releases the memory, with which the provider has finished. */
    void letGo() {
        Checks.release(data);
    }

    /** The status of a message that has arrived. */
    Status arrived(int source, int tag, long count) {
        return new Status(source, tag, count, false);
    }

    /** Waits as a blocking call does, keeping an interrupt for later. */
    final Status awaitUninterruptibly() {
        for (long round = 0; !poll(); round++) {
            if (Thread.currentThread().isInterrupted() || !session.backend.await(transfer, Waiting.FOREVER)) {
                Waiting.backOff(round);
            }
        }
        return status();
    }

    boolean isDone() {
        return (boolean) DONE.getAcquire(this);
    }

    /** Makes progress, and returns whether the request is done. */
    boolean poll() {
        if (!isDone()) {
            try {
                progress().poll(this);
            } catch (Failure refusal) {
                throw owner.failed(operation(), refusal);
            }
        }
        return isDone();
    }

    /** As {@link #poll()}, for a thread that only happens to come by, and must not make the request fail. */
    boolean pollInPassing() {
        return isHarmlessToPoll() ? poll() : isDone();
    }

    final boolean isHarmlessToPoll() {
        Thread starter = confinedTo;
        return starter == null || starter == Thread.currentThread() || cancelAsked || !starter.isAlive();
    }

    /** The failure of a request that is done. */
    @Nullable
    MpiException failure() {
        return failure == null ? null : owner.failed(operation(), failure);
    }

    /** Returns whether the provider should now be asked to withdraw the transfer, which it is at most once. */
    boolean askToCancel() {
        boolean first = !cancelAsked && standsFor == null && receives != null && !isDone() && !transfer.isComplete();
        cancelAsked = true;
        return first;
    }

    /** Makes the request done if its transfer is complete, and returns whether it is done. */
    boolean settle() {
        if (isDone()) {
            return true;
        }
        if (transfer instanceof Errand errand) {
            errand.collect();
        }
        if (!transfer.isComplete()) {
            return false;
        }
        letGo();
        if (transfer.isCancelled()) {
            owner.link.ledger.incrementAndGet();
        }
        Failure outcome = transfer.failure();
        if (outcome == null && receives != null && !transfer.isCancelled()) {
            try {
                Checks.wholeElements(transfer, receives);
            } catch (Failure notWhole) {
                outcome = notWhole;
            }
        }
        finish(outcome);
        return true;
    }

    /** Makes the request done, and leaves its memory as it is. */
    void finish(@Nullable Failure outcome) {
        if (outcome != null) {
            failure = outcome;
        }
        if (fromSelf) {
            owner.link.receivesFromSelf.decrementAndGet();
        }
        data = null;
        confinedTo = null;
        DONE.setRelease(this, true);
    }

    private boolean awaitNanos(long timeout) {
        try (Observation seen = Observations.of(this, "await")) {
            return poll() || keepWaiting(timeout);
        }
    }

    private boolean keepWaiting(long timeout) {
        long start = Waiting.start(timeout);
        waiter = (int) Thread.currentThread().getId();
        try {
            for (long round = 0; Waiting.pause(transfer, round, start, timeout, session, "await"); round++) {
                if (poll()) {
                    return true;
                }
            }
            return false;
        } finally {
            waiter = 0;
        }
    }

    /** The outcome of a request that is done. */
    final Status status() {
        MpiException failed = failure();
        if (failed != null) {
            throw failed;
        }
        if (transfer.isCancelled()) {
            return Status.CANCELLED;
        }
        return receives == null || transfer == Transfer.SENT
                ? Status.EMPTY
                : arrived(transfer.source(), transfer.tag(), WireType.elements(receives, transfer.bytes()));
    }

    final String operation() {
        return standsFor != null ? standsFor : receives == null ? "send" : "receive";
    }

    final Progress progress() {
        return session.progress;
    }
}
