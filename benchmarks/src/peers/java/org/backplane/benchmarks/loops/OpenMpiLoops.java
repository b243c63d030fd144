package org.backplane.benchmarks.loops;

import java.nio.DoubleBuffer;
import java.util.stream.IntStream;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/** Open MPI's Java API, from its own binding or from the adapter, on direct buffers or arrays. */
public final class OpenMpiLoops extends JavaLoops {
    private final Intracomm world;
    private final Object out;
    private final Object in;
    private final DoubleBuffer[] outSlots;
    private final DoubleBuffer[] inSlots;
    private final Request[] requests = new Request[Operation.WINDOW];

    public OpenMpiLoops(Rig rig) throws MPIException {
        super(rig);
        world = OpenMpiBinding.world(rig);
        out = rig.arrays() ? rig.out().array() : rig.out().elements(false);
        in = rig.arrays() ? rig.in().array() : rig.in().elements(false);
        outSlots = slots(rig.out().elements(false));
        inSlots = slots(rig.in().elements(false));
    }

    @Override
    void send() throws MPIException {
        world.send(out, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void receive() throws MPIException {
        world.recv(in, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void sendReceive() throws MPIException {
        world.sendRecv(out, count, MPI.DOUBLE, peer, TAG, in, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void sum() throws MPIException {
        world.allReduce(out, in, count, MPI.DOUBLE, MPI.SUM);
    }

    @Override
    void startSend(int slot) throws MPIException {
        requests[slot] = world.iSend(outSlots[slot], count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void startReceive(int slot) throws MPIException {
        requests[slot] = world.iRecv(inSlots[slot], count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void awaitAll() throws MPIException {
        Request.waitAll(requests);
    }

    private DoubleBuffer[] slots(DoubleBuffer all) {
        return IntStream.range(0, all.capacity() / count)
                .mapToObj(slot -> all.slice(slot * count, count))
                .toArray(DoubleBuffer[]::new);
    }
}
