package org.backplane.benchmarks.loops;

import mpi.Intracomm;
import mpi.MPI;
import mpi.Request;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;

/** The mpiJava API, compiled against MPJ Express and run on the adapter. */
public final class MpiJavaLoops extends JavaLoops {
    private final Intracomm world;
    private final Object out;
    private final Object in;
    private final Request[] requests = new Request[Operation.WINDOW];

    public MpiJavaLoops(Rig rig) {
        super(rig);
        MPI.Init(new String[0]);
        world = MPI.COMM_WORLD;
        out = rig.out().array();
        in = rig.in().array();
    }

    @Override
    void send() {
        world.Send(out, 0, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void receive() {
        world.Recv(in, 0, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void sendReceive() {
        world.Sendrecv(out, 0, count, MPI.DOUBLE, peer, TAG, in, 0, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void sum() {
        world.Allreduce(out, 0, in, 0, count, MPI.DOUBLE, MPI.SUM);
    }

    @Override
    void startSend(int slot) {
        requests[slot] = world.Isend(out, slot * count, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void startReceive(int slot) {
        requests[slot] = world.Irecv(in, slot * count, count, MPI.DOUBLE, peer, TAG);
    }

    @Override
    void awaitAll() {
        Request.Waitall(requests);
    }
}
