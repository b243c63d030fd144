package org.backplane.mpi.libmpi;

import org.backplane.mpi.Environment;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Transfer;

/** One use of an initialised library. */
final class NativeBackend implements Backend {
    /** What the standard promises. */
    private static final int LEAST_MAX_TAG = 32767;

    private final Library library;
    private final Residence residence;
    private final Runnable onExit;
    private final NativeContext world;
    private final NativeContext self;
    private final NativeEnvironment environment;
    private final int maxTag;
    private final Poller poller;

    NativeBackend(Library library, Residence residence, Runnable onExit) {
        this.library = library;
        this.residence = residence;
        this.onExit = onExit;
        this.world = new NativeContext(library, library.value(Constant.MPI_COMM_WORLD));
        this.self = new NativeContext(library, library.value(Constant.MPI_COMM_SELF));
        world.ledger = residence.ledger(world.handle);
        self.ledger = residence.ledger(self.handle);
        this.environment = new NativeEnvironment(library);
        this.maxTag = environment.attribute(Constant.MPI_TAG_UB).orElse(LEAST_MAX_TAG);
        this.poller = new Poller(library);
        residence.attach(library, onExit);
    }

    @Override
    public Context world() {
        return world;
    }

    @Override
    public Context self() {
        return self;
    }

    @Override
    public Dynamics dynamics() {
        return new NativeDynamics(library);
    }

    @Override
    public int maxTag() {
        return maxTag;
    }

    @Override
    public Environment environment() {
        return environment;
    }

    @Override
    public int uncheckedToSelfBelow() {
        return library.quirks.contains(Quirk.HIDES_TRUNCATION_TO_SELF) ? 1025 : 0;
    }

    @Override
    public void poll(Transfer transfer) {
        poller.poll((NativeTransfer) transfer);
    }

    @Override
    public void poll(Transfer[] transfers, int from, int to) {
        poller.poll(transfers, from, to);
    }

    @Override
    public void cancel(Transfer receive) {
        NativeTransfer transfer = (NativeTransfer) receive;
        transfer.cancelAsked = true;
        // A receive that cannot be withdrawn completes as usual, which is all that the caller needs to know.
        library.withHandle(transfer.handle, library.c::MPI_Cancel);
    }

    @Override
    public void abandon(Transfer abandoned) {
        ((NativeTransfer) abandoned).abandon(library, residence);
    }

    @Override
    public void abort(int status) {
        // Hydra can end the job before it has passed on the library's own message.
        System.err.println("backplane: rank " + world.rank() + " aborts the job with status " + status);
        library.check(library.c.MPI_Abort(world.handle, status));
    }

    @Override
    public void close() {
        poller.dispose();
        library.datatypes.clear();
        library.operators.clear();
        residence.detach(onExit);
    }
}
