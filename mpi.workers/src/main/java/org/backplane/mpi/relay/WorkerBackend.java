package org.backplane.mpi.relay;

import org.backplane.mpi.Environment;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.Transfer;

/** A provider's back end as a worker sees it: the relay is not in its world, but is its parent. */
final class WorkerBackend implements Backend {
    private final Backend whole;
    private final Partition partition;
    private boolean left;

    WorkerBackend(Backend whole) {
        this.whole = whole;
        this.partition = Partition.of(whole);
    }

    synchronized void leave() {
        if (!left) {
            left = true;
            partition.sayFarewell();
        }
    }

    @Override
    public Context world() {
        return partition.world();
    }

    @Override
    public Context self() {
        return whole.self();
    }

    @Override
    public int maxTag() {
        return whole.maxTag();
    }

    @Override
    public Dynamics dynamics() {
        return new Dynamics() {
            @Override
            public Context parent() {
                return partition.across();
            }

            /** The library's job has the relay whatever a worker closes, so the workers cannot switch alone. */
            @Override
            public boolean reachesOutside(Context context) {
                return true;
            }
        };
    }

    @Override
    public Environment environment() {
        return whole.environment();
    }

    @Override
    public int uncheckedToSelfBelow() {
        return whole.uncheckedToSelfBelow();
    }

    @Override
    public void poll(Transfer transfer) {
        whole.poll(transfer);
    }

    @Override
    public void poll(Transfer[] transfers, int from, int to) {
        whole.poll(transfers, from, to);
    }

    @Override
    public boolean await(Transfer transfer, long nanos) {
        return whole.await(transfer, nanos);
    }

    @Override
    public boolean await(Transfer[] transfers, int from, int to, long nanos) {
        return whole.await(transfers, from, to, nanos);
    }

    @Override
    public void cancel(Transfer receive) {
        whole.cancel(receive);
    }

    @Override
    public void abandon(Transfer transfer) {
        whole.abandon(transfer);
    }

    @Override
    public void abort(int status) {
        whole.abort(status);
    }

    @Override
    public void close() {
        // A rank that has failed must not make the job look finished.
        if (!"false".equals(System.getProperty(MpiProvider.FINALIZE))) {
            leave();
        }
        partition.whole().free();
        whole.close();
    }
}
