package org.backplane.benchmarks.wide;

import java.util.List;
import org.backplane.benchmarks.Scorecard;
import org.backplane.benchmarks.Table;
import org.backplane.benchmarks.job.Case;
import org.backplane.benchmarks.job.Timing;
import org.backplane.memory.Span;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.workers.Assignment;
import org.backplane.mpi.workers.WorkerJob;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Times messages between the caller of workers and one worker, which runs the same program. */
@Component(property = Program.NAME + "=workers-benchmark")
public final class Relayed implements Program {
    private static final List<Integer> SIZES = List.of(8, 16 << 10, 1 << 20, 64 << 20);

    @Reference
    private Mpi mpi;

    @Reference
    private Workers workers;

    @Override
    public void run(List<String> args) {
        if (mpi.parent().isPresent()) {
            SIZES.forEach(bytes -> pingPong(mpi.parent().get(), bytes, false));
            return;
        }
        Assignment echo = Assignment.program("workers-benchmark").withBundles(FrameworkUtil.getBundle(Relayed.class));
        try (WorkerJob job = workers.start(echo)) {
            Table<Integer> table = new Table<>(SIZES);
            table.column("Message", Case::size);
            table.column("One way", bytes -> Scorecard.duration(pingPong(job.communicator(), bytes, true)));
            job.await();
            System.out.println("### Workers\n\n" + table);
        }
    }

    private static double pingPong(Intercommunicator link, int bytes, boolean first) {
        Span<Byte> data = Span.of(new byte[bytes]);
        double[] times = new double[Math.max(7, Math.min(5000, (256 << 20) / bytes))];
        for (int i = 0; i < times.length; i++) {
            long start = System.nanoTime();
            if (first) {
                link.send(data, 0, 0);
            }
            link.receive(data, 0, 0);
            if (!first) {
                link.send(data, 0, 0);
            }
            times[i] = (System.nanoTime() - start) / 2.0;
        }
        return Timing.median(times);
    }
}
