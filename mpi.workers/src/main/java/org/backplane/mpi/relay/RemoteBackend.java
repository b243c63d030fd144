package org.backplane.mpi.relay;

import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.backplane.mpi.Environment;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/** The relay's back end, as the caller has it. */
final class RemoteBackend implements Backend {
    final Connection<RemoteBackend, Relay> relay;
    final LentReductions reductions = new LentReductions();

    private final Runnable abortion;
    private final AtomicLong numbers = new AtomicLong();
    private final Lock lock = new ReentrantLock();
    private final Condition answered = lock.newCondition();
    private final CompletableFuture<Outset> outset;
    private volatile boolean workersHaveReturned;

    /** {@code abortion} cancels the job. */
    RemoteBackend(Connection<RemoteBackend, Relay> relay, Runnable abortion) {
        this.relay = relay;
        this.abortion = abortion;
        this.outset = relay.call(side -> CompletableFuture.completedFuture(side.outset()));
    }

    /** Completes when the workers have started, or cannot. */
    CompletableFuture<?> onStart() {
        return outset;
    }

    void workersHaveReturned() {
        workersHaveReturned = true;
    }

    boolean haveWorkersReturned() {
        return workersHaveReturned;
    }

    /** A number from 1, by which the relay can know something. */
    long newNumber() {
        return numbers.incrementAndGet();
    }

    /** The caller is process 0 of its own world, and the workers follow it. In the job it comes after them. */
    int[] renumber(int[] processes) {
        int workers = outset().workers().remoteSize();
        return Arrays.stream(processes)
                .map(process -> process == workers ? 0 : process + 1)
                .toArray();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Waking cannot fail.
    <V> RemoteTransfer<V> transfer(
            CompletableFuture<V> answer, RemoteTransfer.Delivery<V> delivery, Runnable withdrawal) {
        answer.whenComplete((value, failure) -> {
            lock.lock();
            try {
                answered.signalAll();
            } finally {
                lock.unlock();
            }
        });
        return new RemoteTransfer<>(answer, delivery, withdrawal);
    }

    @Override
    public Context world() {
        return new RemoteContext(this, outset().world());
    }

    @Override
    public Context self() {
        return new RemoteContext(this, outset().self());
    }

    @Override
    public Dynamics dynamics() {
        Context workers = new RemoteContext(this, outset().workers());
        return new Dynamics() {
            @Override
            public Context parent() {
                return workers;
            }
        };
    }

    @Override
    public int maxTag() {
        return outset().maxTag();
    }

    @Override
    public int uncheckedToSelfBelow() {
        return outset().uncheckedToSelfBelow();
    }

    @Override
    public Environment environment() {
        return new RemoteEnvironment(relay);
    }

    @Override
    public void poll(Transfer transfer) {
        if (transfer instanceof RemoteTransfer<?> remote) {
            remote.poll();
        }
    }

    @Override
    public void poll(Transfer[] transfers, int from, int to) {
        Arrays.stream(transfers, from, to).forEach(this::poll);
    }

    @Override
    public boolean await(Transfer transfer, long nanos) {
        return transfer instanceof RemoteTransfer && await(new Transfer[] {transfer}, 0, 1, nanos);
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // It may return early.
    public boolean await(Transfer[] transfers, int from, int to, long nanos) {
        lock.lock();
        try {
            if (Arrays.stream(transfers, from, to)
                    .noneMatch(each -> each instanceof RemoteTransfer<?> remote && remote.isAnswered())) {
                answered.awaitNanos(nanos);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            lock.unlock();
        }
        return true;
    }

    @Override
    public void cancel(Transfer receive) {
        ((RemoteTransfer<?>) receive).cancel();
    }

    @Override
    public void abandon(Transfer transfer) {
        ((RemoteTransfer<?>) transfer).abandon();
    }

    @Override
    public void abort(int status) {
        abortion.run();
        throw new Failure(ErrorClass.UNAVAILABLE, "the workers have been cancelled, and their caller goes on");
    }

    @Override
    public void close() {
        // The relay frees what is left when the job ends.
    }

    private Outset outset() {
        return Connection.await(outset);
    }

    /** What the caller must know before its first call. */
    record Outset(
            RemoteContext.Description world,
            RemoteContext.Description self,
            RemoteContext.Description workers,
            int maxTag,
            int uncheckedToSelfBelow)
            implements Serializable {}
}
