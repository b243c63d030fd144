package org.backplane.benchmarks.job;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.backplane.ffi.Ffi;
import org.backplane.memory.Allocator;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The program of a measuring job. Rank 0 prints what the job runs on, and then each {@link Sample}. */
@Component(property = Program.NAME + "=benchmark")
public final class Benchmark implements Program {
    /** How the line that says what the job runs on starts. */
    public static final String SETTING = "setting ";

    private final Mpi mpi;
    private final Map<String, Object> provider;
    private final Allocator allocator;
    private final Ffi ffi;
    private final Map<Integer, List<Buffer>> buffers = new HashMap<>();

    @Activate
    public Benchmark(@Reference Mpi mpi, @Reference Allocator allocator, @Reference Ffi ffi) {

        this.mpi = mpi;
        this.provider = mpi.properties();
        this.allocator = allocator;
        this.ffi = ffi;
    }

    /**
     * The arguments of a job.
     *
     * @param peers the folder that the Makefile builds into
     */
    public static List<String> arguments(Path peers, int rounds, List<Contender> contenders, List<Case> cases) {
        return List.of(
                peers.toString(),
                String.valueOf(rounds),
                contenders.stream().map(Contender::name).collect(Collectors.joining(",")),
                cases.stream().map(Case::encode).collect(Collectors.joining(",")));
    }

    @Override
    public void run(List<String> args) throws Exception {
        Communicator world = mpi.world();
        if (world.size() != 2 || args.size() != 4) {
            throw new UsageException("this program is started by benchmarks/run");
        }
        Path peers = Path.of(args.get(0));
        int rounds = Integer.parseInt(args.get(1));
        Baseline baseline = ffi.open(peers.resolve("libloops-" + provider.get(Mpi.PROVIDER) + ".so")
                        .toString())
                .bind(Baseline.class);
        if (baseline.isReady() == 0) {
            throw new UsageException("the C loops are linked to another MPI library than " + provider.get(Mpi.LIBRARY)
                    + "; delete " + peers + ", and set MPICC to that library's compiler");
        }
        print(SETTING + setting());

        Files.createFile(Rig.file()).toFile().deleteOnExit();
        try (URLClassLoader shared =
                new URLClassLoader(new URL[] {peers.toUri().toURL()}, getClass().getClassLoader())) {
            Map<Contender, ContenderLoader> contenders = new LinkedHashMap<>();
            Arrays.stream(args.get(2).split(",", -1))
                    .map(Contender::valueOf)
                    .forEach(contender -> contenders.put(contender, new ContenderLoader(contender, shared)));

            // Everything runs before anything is timed, so the code is compiled for the mix, as in a real program.
            Map<Case, Race> races = new LinkedHashMap<>();
            for (String each : args.get(3).split(",", -1)) {
                Case measured = Case.decode(each);
                Race race = race(measured, contenders, baseline, peers);
                race.verify();
                race.warmUp();
                races.put(measured, race);
            }
            for (var each : races.entrySet()) {
                Iterator<Timing> timings = each.getValue().measure(rounds).iterator();
                for (Contender contender : contenders.keySet()) {
                    if (contender.supports(each.getKey().operation())) {
                        Timing timing = timings.next();
                        print(new Sample(each.getKey(), contender, timing.allocated(), timing.nanoseconds()).encode());
                    }
                }
                each.getValue().close();
            }
        }
    }

    private Race race(Case measured, Map<Contender, ContenderLoader> contenders, Baseline baseline, Path peers)
            throws ReflectiveOperationException {
        List<Buffer> pair = buffers.computeIfAbsent(
                measured.bufferBytes() / Double.BYTES,
                count -> List.of(new Buffer(allocator, ffi, count), new Buffer(allocator, ffi, count)));
        Path library = Path.of(String.valueOf(provider.get(Mpi.LIBRARY)));
        List<Race.Entry> entries = new ArrayList<>();
        for (var each : contenders.entrySet()) {
            Contender contender = each.getKey();
            if (contender.supports(measured.operation())) {
                Rig rig = new Rig(
                        mpi.world(),
                        baseline,
                        library,
                        peers,
                        measured,
                        contender.usesArrays(),
                        pair.get(0),
                        pair.get(1));
                Loops loops = each.getValue().newLoops(rig);
                entries.add(new Race.Entry(loops, (batch, probes, iterations) -> {
                    Payload payload = new Payload(rig, batch, probes);
                    loops.complete();
                    baseline.barrier();
                    return () -> {
                        loops.complete();
                        payload.verify(contender);
                    };
                }));
            }
        }
        return new Race(mpi.world(), measured.movedBytes(), measured.operation().calls(), entries);
    }

    /** What this rank really runs on, whatever was asked for. */
    private String setting() {
        String collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
                .map(GarbageCollectorMXBean::getName)
                .collect(Collectors.joining(", "));
        return provider.get(Mpi.VENDOR) + " " + provider.get(Mpi.VERSION) + " through " + ffi.name() + " on JDK "
                + Runtime.version() + " (" + collectors + "); arrays "
                + (ffi.pinning().isPresent() ? "can" : "cannot")
                + " be pinned; " + Runtime.getRuntime().availableProcessors() + " cores";
    }

    private void print(String line) {
        if (mpi.world().rank() == 0) {
            System.out.println(line);
        }
    }
}
