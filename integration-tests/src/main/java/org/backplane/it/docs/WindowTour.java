package org.backplane.it.docs;

import java.nio.ByteBuffer;
import java.util.List;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Attribute;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.Window;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * The fragments in docs/windows.md and docs/environment.md. It ends with windows and epochs open, as a careless user
 * might.
 */
@Component(property = Program.NAME + "=window-tour")
public final class WindowTour implements Program {
    private static final Attribute<Communicator> PRIVATE =
            Attribute.<Communicator>named("private channel").onClose(Communicator::close);

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        long tickets = world.allReduce(ticket(world), Op.SUM);
        double halo = halo(world);
        try (Communicator library = world.duplicate()) {
            library.attributes().set(PRIVATE, library.duplicate());
            int size = library.attributes().get(PRIVATE).orElseThrow().size();
            if (world.rank() == 0) {
                System.out.println("tickets " + tickets + ", halo " + halo + ", ranks " + size);
            }
        }
        leaveOpen(world);
    }

    private static double halo(Communicator world) {
        int next = (world.rank() + 1) % world.size();
        double[] edge = {world.rank(), 0.5};
        try (Window<Double> halo = world.allocateWindow(ElementType.DOUBLE, edge.length)) {
            try (FenceEpoch<Double> epoch = halo.fence()) {
                epoch.put(Span.of(edge), next, 0);
            }
            return halo.span().get(0);
        }
    }

    private static long ticket(Communicator world) {
        long[] ticket = new long[1];
        try (Window<Long> counter = world.allocateWindow(ElementType.LONG, world.rank() == 0 ? 1 : 0);
                LockEpoch<Long> lock = counter.lock(0, LockMode.SHARED)) {
            lock.fetchAndOp(Span.of(new long[] {1}), Span.of(ticket), 0, 0, Op.SUM);
        }
        return ticket[0];
    }

    private static void leaveOpen(Communicator world) {
        int next = (world.rank() + 1) % world.size();
        world.dynamicWindow().attach(Span.of(ByteBuffer.allocateDirect(8)));
        world.window(Span.of(new int[1])).lockAll().put(Span.of(new int[1]), next, 0);
        world.allocateWindow(ElementType.INT, 1).fence().get(Span.of(new int[1]), next, 0);
        world.sharedWindow(ElementType.INT, 1)
                .lock(next, LockMode.EXCLUSIVE)
                .async()
                .get(Span.of(new int[1]), next, 0);
    }
}
