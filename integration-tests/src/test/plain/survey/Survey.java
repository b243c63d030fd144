package survey;

import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.backplane.Backplane;
import org.backplane.gpu.Device;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;

/** Reports what a plain program is given. Its first argument is how it ends, or "gpu". */
public class Survey {
    public static void main(String[] args) throws Exception {
        Communicator world = Backplane.mpi().world();
        int rank = world.rank();
        Tally.runs++;
        world.barrier();
        FutureTask<Integer> pooled = new FutureTask<>(() -> Backplane.mpi().world().rank());
        ForkJoinPool.commonPool().execute(pooled);
        try (var memory = Backplane.service(Allocator.class).allocate(ElementType.INT, 4)) {
            System.out.println(rank + ": runs " + Tally.runs + ", pool " + pooled.get() + ", " + List.of(args) + ", "
                    + System.getProperty("surveyed") + ", input '" + new String(System.in.readAllBytes()) + "'");
        }
        switch (args[0]) {
            case "gpu" -> System.out.println(Backplane.service(Device.class).shortReport());
            case "throw" -> {
                if (rank == 1) {
                    throw new IllegalStateException("on purpose");
                }
                world.barrier();
            }
            case "deadlock" -> world.receive(org.backplane.memory.Span.of(new int[1]), 1 - rank, 0);
            case "exit" -> {
                world.barrier();
                System.exit(0);
            }
            default -> outlive(Thread.currentThread());
        }
    }

    private static void outlive(Thread main) {
        new Thread(() -> {
                    try {
                        main.join();
                        System.out.println("after main: " + Backplane.mpi().world().allReduce(1L, Op.SUM));
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                })
                .start();
    }
}
