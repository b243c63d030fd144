package org.backplane.benchmarks.wide;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.benchmarks.Scorecard;
import org.backplane.benchmarks.Table;
import org.backplane.benchmarks.job.Baseline;
import org.backplane.ffi.Ffi;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.Request;
import org.backplane.mpi.spi.Seclusion;
import org.backplane.mpi.spi.ThreadStarter;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** The program of a job of two ranks. Rank 0 prints the tables, as Markdown. */
@Component(property = Program.NAME + "=wide-benchmark")
public final class Wide implements Program {
    /** Enough for the compiler to remember what it has seen. */
    private static final int HABIT = 30_000;

    @Reference
    private Mpi mpi;

    @Reference
    private Allocator allocator;

    @Reference
    private Ffi ffi;

    @Reference
    private ThreadStarter threads;

    @Reference
    private Seclusion seclusion;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Gpu gpu;

    /** The arguments are the folder that the Makefile builds into, and the number of rounds. */
    @Override
    public void run(List<String> args) throws InterruptedException {
        Communicator world = mpi.world();
        print("First calls", firstCalls(world));
        useAnotherProvider();
        Baseline baseline =
                ffi.open(args.get(0) + "/libloops-" + mpi.provider() + ".so").bind(Baseline.class);
        print(
                "Kinds of span",
                new Kinds(world, baseline, allocator, ffi, Optional.ofNullable(gpu))
                        .measure(Integer.parseInt(args.get(1))));
        print("Growth", new Growth(world, allocator).measure());
    }

    private static String firstCalls(Communicator world) {
        Span<Double> data = Span.of(new double[1]);
        Map<String, Double> times = new LinkedHashMap<>();
        int done = 0;
        for (int end = 1; end <= 1_000_000; end *= end == 1 ? 100 : 10) {
            long start = System.nanoTime();
            for (int call = done; call < end; call++) {
                world.allReduce(data, Op.MAX);
            }
            times.put(
                    done + 1 == end ? "1" : (done + 1) + " to " + end,
                    (double) (System.nanoTime() - start) / (end - done));
            done = end;
        }
        Table<Map.Entry<String, Double>> table = new Table<>(List.copyOf(times.entrySet()));
        table.column("All-reduce number", Map.Entry::getKey);
        table.column("One call", row -> Scorecard.duration(row.getValue()));
        return table.toString();
    }

    /** A call that is fast while the core has met one provider may not be once it has met two. */
    private void useAnotherProvider() {
        try (Seclusion.Use other =
                seclusion.open("local", threads.create(1).provider(0), FrameworkUtil.getBundle(Wide.class))) {
            Communicator alone = other.mpi().world();
            Span<Double> out = Span.of(new double[1]);
            Span<Double> in = Span.of(new double[1]);
            for (int i = 0; i < HABIT; i++) {
                alone.sendReceive(out, 0, 0, in, 0, 0);
                Request arrival = alone.async().receive(in, 0, 0);
                alone.send(out, 0, 0);
                arrival.await();
            }
        }
    }

    private void print(String title, String table) {
        if (mpi.world().rank() == 0) {
            System.out.println("### " + title + "\n\n" + table);
        }
    }
}
