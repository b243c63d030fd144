package org.backplane.it.embedded;

import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code mistakes deadlock|root} makes one of the mistakes that the docs show. */
@Component(property = Program.NAME + "=mistakes")
public final class Mistakes implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        Span<Integer> data = Span.of(new int[1]);
        if (args.get(0).equals("deadlock")) {
            receiveFirst(world, data);
        } else {
            world.broadcast(data, world.rank());
        }
    }

    private static void receiveFirst(Communicator world, Span<Integer> data) {
        int peer = 1 - world.rank();
        world.receive(data, peer, 7);
        world.send(data, peer, 7);
    }
}
