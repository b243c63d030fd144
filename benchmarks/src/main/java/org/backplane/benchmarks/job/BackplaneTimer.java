package org.backplane.benchmarks.job;

import java.io.IOException;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Backplane's public API on arrays, for the embedded provider. */
@Component(service = Program.class, property = Program.NAME + "=timer")
public final class BackplaneTimer extends Timer implements Program {
    private final Communicator world;

    @Activate
    public BackplaneTimer(@Reference Mpi mpi) {
        this.world = mpi.world();
    }

    @Override
    public void run(List<String> args) throws IOException {
        serve(world.rank());
    }

    @Override
    protected void run(Operation operation, double[] out, double[] in, int iterations) {
        Span<Double> sent = Span.of(out);
        Span<Double> received = Span.of(in);
        int peer = 1 - world.rank();
        for (int i = 0; i < iterations; i++) {
            switch (operation) {
                case PING_PONG -> pingPong(sent, received, peer);
                case EXCHANGE -> world.sendReceive(sent, peer, 0, received, peer, 0);
                default -> world.allReduce(sent, received, Op.SUM);
            }
        }
    }

    @Override
    protected void broadcast(int[] data) {
        world.broadcast(Span.of(data), 0);
    }

    private void pingPong(Span<Double> sent, Span<Double> received, int peer) {
        if (peer == 1) {
            world.send(sent, peer, 0);
        }
        world.receive(received, peer, 0);
        if (peer == 0) {
            world.send(sent, peer, 0);
        }
    }
}
