package org.backplane.it.embedded;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Counts its runs in a static field. Every rank exits, and rank 0 speaks only when the others are about to. */
@Component(property = Program.NAME + "=statics")
public final class Statics implements Program {
    private static final AtomicInteger RUNS = new AtomicInteger();

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) throws InterruptedException {
        Communicator world = mpi.world();
        int most = world.allReduce(RUNS.incrementAndGet(), Op.MAX);
        if (world.rank() == 0) {
            // Time for an exit that ended the whole JVM to do so.
            Thread.sleep(200);
            System.out.println(world.size() + " ranks, most runs: " + most);
        }
        List<IntConsumer> exits = List.of(status -> System.exit(status), System::exit, Runtime.getRuntime()::exit);
        exits.get(world.rank() % exits.size()).accept(0);
        throw new AssertionError("exit has returned");
    }
}
