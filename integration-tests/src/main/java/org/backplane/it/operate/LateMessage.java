package org.backplane.it.operate;

import java.util.List;
import java.util.Objects;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.LockMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.Window;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Rank 1 gives up a service while a communicator from it is open, and rank 0 then sends on that communicator. Rank 1
 * prints what it receives on the next communicator. It has also left a duplicate untaken, and rank 0's part of a window
 * locked; rank 0 prints what it finds there.
 */
@Component(property = Program.NAME + "=late-message")
public final class LateMessage implements Program {
    private final BundleContext context;
    private final Communicator world;

    @Activate
    public LateMessage(BundleContext context, @Reference Mpi mpi) {
        this.context = context;
        this.world = mpi.world();
    }

    @Override
    public void run(List<String> args) throws Exception {
        ServiceReference<Mpi> tied = context.getServiceReferences(
                        Mpi.class, "(mpi.provider=" + world.mpi().provider() + ")")
                .iterator()
                .next();
        Communicator old =
                Objects.requireNonNull(context.getService(tied)).world().duplicate();
        old.setName("old");
        Window<Integer> window = old.allocateWindow(ElementType.INT, 1);
        old.startDuplicate().await();
        if (world.rank() == 1) {
            LockEpoch<Integer> left = window.lock(0, LockMode.EXCLUSIVE);
            left.put(Span.of(new int[] {3}), 0, 0);
            left.flush();
            context.ungetService(tied);
        }
        world.barrier();
        if (world.rank() == 0) {
            try (LockEpoch<Integer> epoch = window.lock(0, LockMode.EXCLUSIVE)) {
                System.out.println("locked " + window.span().get(0));
            }
            old.send(Span.of(new int[] {1}), 1, 0);
            old.close();
        }
        world.barrier();
        try (Communicator next = world.duplicate()) {
            int[] value = {2};
            if (world.rank() == 0) {
                next.send(Span.of(value), 1, 0);
            } else {
                next.receive(Span.of(value), 0, 0);
                System.out.println("received " + value[0]);
            }
        }
    }
}
