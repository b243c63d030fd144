package org.backplane.mpi.local;

import java.util.Arrays;
import org.backplane.mpi.Environment;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Transfer;

/** One use of a rank. The rank outlives it, and so do the messages that it has sent or has yet to receive. */
record LocalBackend(EmbeddedJob job, Seat world, Seat self, Dynamics dynamics) implements Backend {
    @Override
    public int maxTag() {
        return Integer.MAX_VALUE;
    }

    @Override
    public Environment environment() {
        return LocalEnvironment.INSTANCE;
    }

    @Override
    public void poll(Transfer transfer) {
        if (!isCompleted(transfer)) {
            world.owner.room().idle();
        }
    }

    @Override
    public void poll(Transfer[] transfers, int from, int to) {
        boolean all = true;
        for (int i = from; i < to; i++) {
            all &= isCompleted(transfers[i]);
        }
        if (!all) {
            world.owner.room().idle();
        }
    }

    @Override
    public boolean await(Transfer transfer, long nanos) {
        world.owner.room().await((Task) transfer, nanos);
        return true;
    }

    @Override
    public boolean await(Transfer[] transfers, int from, int to, long nanos) {
        world.owner.room().await(new AnyTask(Arrays.asList(transfers).subList(from, to)), nanos);
        return true;
    }

    @Override
    public void cancel(Transfer receive) {
        world.owner.mailbox().cancel((Operation) receive);
    }

    @Override
    public void abandon(Transfer transfer) {
        ((Task) transfer).abandon();
    }

    @Override
    public void abort(int status) {
        job.abort(world.owner.process(), status);
    }

    @Override
    public void close() {
        // Nothing belongs to this use alone.
    }

    private static boolean isCompleted(Transfer transfer) {
        return transfer.isComplete() || ((Task) transfer).poll();
    }
}
