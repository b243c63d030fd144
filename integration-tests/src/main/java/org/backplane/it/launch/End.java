package org.backplane.it.launch;

import java.nio.file.Path;
import java.util.List;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Epoch;
import org.backplane.mpi.Exposure;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.backplane.mpi.Window;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code end HOW RANK|all [STATUS]} ends one rank or all in the given way, while any others wait for a message. */
@Component(property = Program.NAME + "=end")
public final class End implements Program {
    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        int rank = world.rank();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook " + rank)));
        System.out.println(
                "rank " + rank + " is process " + ProcessHandle.current().pid());
        world.barrier();
        if (args.get(0).equals("within")) {
            throwWithin(world, Path.of(args.get(2)), Integer.parseInt(args.get(1)));
        }
        if (args.get(0).equals("busy")) {
            keepBusy(world);
        }
        if (args.get(0).equals("alone")) {
            closeAlone(world, Integer.parseInt(args.get(1)));
        }
        if (args.get(1).equals("all") || args.get(1).equals(Integer.toString(rank))) {
            System.err.print(args.get(0).equals("never") ? "\rwaiting" : "");
            System.out.println("ending");
            switch (args.get(0)) {
                case "throw" -> throw new IllegalStateException("on purpose");
                case "usage" -> throw new UsageException("these arguments will not do");
                case "exit" -> System.exit(Integer.parseInt(args.get(2)));
                case "abort" -> world.abort(Integer.parseInt(args.get(2)));
                default -> {}
            }
        }
        world.receive(Span.of(new int[1]), Mpi.ANY_SOURCE, 0);
    }

    /** Goes on for good with the calls for which libraries make files. */
    private static void keepBusy(Communicator world) {
        System.out.println("ending");
        Span<Integer> data = Span.of(new int[100_000]);
        while (true) {
            try (Communicator copy = world.duplicate();
                    Window<Integer> window = copy.allocateWindow(ElementType.INT, 1000)) {
                copy.allReduce(data, Op.MAX);
                window.fence().close();
            }
        }
    }

    private static void closeAlone(Communicator world, int closer) {
        Window<Integer> window = world.allocateWindow(ElementType.INT, 1);
        if (world.rank() == closer) {
            window.close();
        }
    }

    /** Throws with everything open that the ranks close together, while the others wait in an all-reduce. */
    private static void throwWithin(Communicator world, Path path, int thrower) {
        try (ParallelFile file = world.open(path, FileMode.WRITE, FileMode.CREATE);
                Window<Integer> paired = world.allocateWindow(ElementType.INT, 1);
                Window<Integer> fenced = world.window(Span.of(new int[1]));
                Exposure exposure = paired.post(world.group());
                Epoch<Integer> started = paired.start(world.group());
                FenceEpoch<Integer> epoch = fenced.fence()) {
            if (world.rank() == thrower) {
                System.out.println("ending");
                throw new IllegalStateException("on purpose");
            }
            world.allReduce(1, Op.SUM);
        }
    }
}
