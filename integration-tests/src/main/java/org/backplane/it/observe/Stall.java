package org.backplane.it.observe;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.backplane.diagnosis.Observer;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Program;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.Window;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Rank 0 waits in many ways for rank 1, which comes when there is a file {@code go} in the working folder. With an
 * argument they then wait until somebody is looking, and end with a scan.
 */
@Component(property = Program.NAME + "=stall")
public final class Stall implements Program {
    private static final int ALIKE = 3;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) throws InterruptedException {
        Communicator world = mpi.world();
        try (Communicator rows = world.duplicate();
                Window<Integer> window =
                        mpi.features().contains(Feature.WINDOWS) ? world.allocateWindow(ElementType.INT, 1) : null) {
            Runnable fence = window == null ? () -> {} : () -> window.fence().close();
            rows.setName("rows");
            if (world.rank() == 0) {
                expect(world, rows, fence);
            } else {
                dawdle(() -> Files.exists(Path.of("go")));
                deliver(world, rows, fence);
            }
        }
        if (!args.isEmpty()) {
            dawdle(Observer::isOn);
            world.scan(1L, Op.SUM);
        }
    }

    private void expect(Communicator world, Communicator rows, Runnable fence) throws InterruptedException {
        RequestSet pending = mpi.requests();
        for (int i = 0; i < ALIKE; i++) {
            pending.add(world.async().receive(one(), 1, 8));
        }
        Request awaited = rows.async().receive(one(), Mpi.ANY_SOURCE, 9);
        List<Thread> others = List.of(
                new Thread(awaited::await, "awaiting"),
                new Thread(() -> rows.broadcast(one(), 1), "joining"),
                new Thread(fence, "fencing"));
        try (PersistentRequest persistent = world.persistent().receive(one(), 1, 10)) {
            persistent.start();
            pending.add(persistent);
            others.forEach(Thread::start);
            System.out.println("stalling");
            rows.receive(one(), 1, 7);
            pending.awaitAll();
        }
        for (Thread other : others) {
            other.join();
        }
    }

    private static void deliver(Communicator world, Communicator rows, Runnable fence) {
        rows.send(one(), 0, 7);
        for (int i = 0; i < ALIKE; i++) {
            world.send(one(), 0, 8);
        }
        rows.send(one(), 0, 9);
        world.send(one(), 0, 10);
        rows.broadcast(one(), 1);
        fence.run();
    }

    private static void dawdle(BooleanSupplier until) {
        while (!until.getAsBoolean()) {
            LockSupport.parkNanos(10_000_000);
        }
    }

    private static Span<Integer> one() {
        return Span.of(new int[1]);
    }
}
