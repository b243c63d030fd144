package org.backplane.benchmarks.gpu;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.backplane.benchmarks.job.Race;
import org.backplane.benchmarks.job.Timing;
import org.backplane.ffi.Ffi;
import org.backplane.gpu.Device;
import org.backplane.gpu.Gpu;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/**
 * Measures the default device in a job of one rank, and prints the table. It takes the peers' folder and the rounds.
 */
@Component(property = Program.NAME + "=gpu-benchmark")
public final class GpuBenchmark implements Program {
    private final Mpi mpi;
    private final Gpu gpu;
    private final Ffi ffi;

    @Activate
    public GpuBenchmark(@Reference Mpi mpi, @Reference Gpu gpu, @Reference Ffi ffi) {
        this.mpi = mpi;
        this.gpu = gpu;
        this.ffi = ffi;
    }

    @Override
    public void run(List<String> args) throws IOException, InterruptedException {
        if (mpi.world().size() != 1 || args.size() != 2) {
            throw new UsageException("this program is started by benchmarks/run --gpu");
        }
        Path peers = Path.of(args.get(0)).toAbsolutePath();
        int rounds = Integer.parseInt(args.get(1));
        Vendor vendor = Vendor.valueOf(gpu.name().toUpperCase(Locale.ROOT));
        Device device = gpu.current();
        Setup setup = new Setup(device.info(), vendor.kernel, Task.LARGEST);
        URL[] path = {
            peers.toUri().toURL(),
            peers.resolve(vendor.peer.toLowerCase(Locale.ROOT) + ".jar").toUri().toURL()
        };
        try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
            List<Bench> benches = new ArrayList<>();
            benches.add(new CBench(ffi, peers.resolve("lib" + vendor + "_loops.so"), setup));
            benches.add(new BackplaneBench(device, vendor.source()));
            ffi.preservingSignals(() -> peer(vendor, setup, loader)).ifPresent(benches::add);
            String table = GpuReport.of(vendor, measure(benches, rounds));
            System.out.println(setup.device().name() + ", driver "
                    + setup.device().driverVersion() + ", through "
                    + ffi.name() + " on JDK " + Runtime.version() + "; "
                    + Runtime.getRuntime().availableProcessors() + " cores. Each ratio of times is the median of "
                    + rounds + " rounds.\n\n" + table);
        } finally {
            device.reset();
        }
    }

    private List<GpuReport.Row> measure(List<Bench> benches, int rounds) throws InterruptedException {
        List<Task> tasks = Task.all();
        List<Race> races = new ArrayList<>();
        for (Task task : tasks) {
            List<Race.Entry> entries = benches.stream()
                    .map(bench -> new Race.Entry(task.loopsOf(bench), new Proof(task, bench)))
                    .toList();
            Race race = new Race(mpi.world(), task.bytes(), 1, entries);
            race.verify();
            race.warmUp();
            races.add(race);
        }
        List<GpuReport.Row> rows = new ArrayList<>();
        for (int i = 0; i < tasks.size(); i++) {
            List<Timing> timings = races.get(i).measure(rounds);
            rows.add(new GpuReport.Row(
                    tasks.get(i),
                    timings.get(0),
                    timings.get(1),
                    timings.stream().skip(2).findFirst()));
        }
        return rows;
    }

    /** A peer's native library may not suit the host, which is no reason to go without the other figures. */
    private static Optional<Bench> peer(Vendor vendor, Setup setup, ClassLoader loader) {
        try {
            return Optional.of(loader.loadClass(GpuBenchmark.class.getPackageName() + "." + vendor.peerClass)
                    .asSubclass(Bench.class)
                    .getConstructor(Setup.class)
                    .newInstance(setup));
        } catch (ReflectiveOperationException | LinkageError e) {
            Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
            System.out.println(vendor.peer + " is left out, because it cannot start: " + cause + "\n");
            return Optional.empty();
        }
    }
}
