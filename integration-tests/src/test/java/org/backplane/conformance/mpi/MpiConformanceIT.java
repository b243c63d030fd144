package org.backplane.conformance.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Installation.OPEN_MPI_4;
import static org.backplane.it.Installation.OPEN_MPI_5;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.backplane.conformance.SuiteRun;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Jdk;
import org.backplane.it.Job;
import org.backplane.it.Mounts;
import org.backplane.it.Outcome;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The jobs in which the suite runs. A provider is added by a {@link Provider} constant and rows in the list. */
@Isolated
class MpiConformanceIT {
    private static final Provider OPEN_4 = new Provider("openmpi 4.", job -> job.mpi(OPEN_MPI_4));
    private static final Provider WITH_GPU =
            new Provider("GPU: opencl", job -> job.mpi(OPEN_MPI_4).options("--gpu", "opencl"));
    private static final Provider OPEN_5 = new Provider("openmpi 5.", job -> job.mpi(OPEN_MPI_5));
    private static final Provider MPICH_4 = new Provider("mpich 4.", job -> job.mpi(Installation.MPICH_4));
    private static final Provider MPICH_5 = new Provider("mpich 5.", job -> job.mpi(Installation.MPICH_5));
    private static final Provider INTEL = new Provider("mpich 2021.", job -> job.mpi(Installation.INTEL_MPI));
    private static final Provider ABI = new Provider("abi 5.", job -> job.mpi(Installation.STANDARD_ABI));
    private static final Provider LOCAL = new Provider("local ", job -> job.options("--mpi", "local"));

    private static final Platform FFM = new Platform("ffm", Jdk::withFfm);
    private static final Platform JNA = new Platform("jna", Jdk::current);
    private static final Platform JDK_17 = new Platform("jna", Jdk::oldest);

    /** Needs a core for each rank, and runs with the JVM's defaults. */
    private static final Part ALL = new Part(List.of(), List.of(), "G1 Young");

    /** What {@link #QUICK} leaves out. */
    private static final Part LONG = new Part(List.of("endurance", "collector", "unwinding"), List.of(), "G1 Young");

    /** In a job this short, the optimising compiler would only take the ranks' cores. */
    private static final Part QUICK = new Part(
            List.of("-endurance", "-collector", "-huge", "-unwinding"), List.of("-XX:TieredStopAtLevel=1"), "");

    /** What needs more than two ranks, for libraries that spin while they wait for a rank that has no core. */
    private static final Part SHORT = new Part(List.of("intercommunicator", "differential"), QUICK.jvmOptions, "");

    /** Takes from root the right to write to any file, so that the case of a missing permission runs. */
    private static final Object[] WITHOUT_OVERRIDE = {"setpriv", "--bounding-set=-dac_override"};

    private static final boolean BINDS_ROOT = canBindRoot();

    /** Between them, the native libraries run the whole suite on 1, 2, 3 and 4 ranks through each FFI provider. */
    private static final List<Row> JOBS = List.of(
            new Row(OPEN_4, FFM, 1, QUICK),
            new Row(OPEN_4, FFM, 2, ALL),
            new Row(OPEN_4, FFM, 4, QUICK),
            new Row(OPEN_4, JDK_17, 2, LONG),
            new Row(OPEN_4, JDK_17, 3, QUICK),
            new Row(OPEN_4, JNA, 4, QUICK),
            new Row(OPEN_5, FFM, 3, QUICK),
            new Row(OPEN_5, JDK_17, 2, QUICK),
            new Row(MPICH_4, JDK_17, 1, QUICK),
            new Row(MPICH_4, FFM, 2, ALL),
            new Row(MPICH_4, FFM, 3, SHORT),
            new Row(MPICH_5, JDK_17, 2, QUICK),
            new Row(MPICH_5, FFM, 4, SHORT),
            new Row(INTEL, FFM, 2, QUICK),
            new Row(INTEL, JNA, 3, SHORT),
            new Row(ABI, FFM, 2, QUICK),
            new Row(LOCAL, JNA, 1, QUICK),
            new Row(LOCAL, FFM, 2, ALL),
            new Row(LOCAL, JDK_17, 5, QUICK),
            new Row(WITH_GPU, FFM, 2, collector("G1", "G1 Young")),
            new Row(WITH_GPU, FFM, 2, collector("Parallel", "PS Scavenge")),
            new Row(WITH_GPU, FFM, 2, collector("Serial", "MarkSweepCompact")),
            new Row(WITH_GPU, FFM, 2, collector("Z", "ZGC")));

    @TestFactory
    Stream<DynamicNode> jobs() {
        return JOBS.stream().map(row -> {
            try {
                return row.run();
            } catch (RuntimeException | AssertionError notRun) {
                // A job that lacks a prerequisite, or cannot start, must not keep the others from running.
                return DynamicTest.dynamicTest(row.title(), () -> {
                    throw notRun;
                });
            }
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
    void windowsInTheSharedMemoryOfAContainer(Installation installation) {
        String name = "badWindow.tooLittleSharedMemory";
        Command command =
                Job.of(MpiConformance.PROGRAM, name).ranks(2).mpi(installation).command();
        assertThat(Mounts.inMemory(command, Path.of("/dev/shm"), "size=64m")
                        .run()
                        .assertStatus(0)
                        .out())
                .contains("PASSED " + name);
    }

    private static boolean canBindRoot() {
        Command probe = Command.of("true").under(WITHOUT_OVERRIDE).under("env");
        return System.getProperty("user.name").equals("root") && probe.run().status() == 0;
    }

    private static Part collector(String option, String shown) {
        return new Part(
                List.of("collector"), List.of("-XX:+Use" + option + "GC", "-Xmx64m", "-XX:TieredStopAtLevel=1"), shown);
    }

    /** How to select a provider, and the name and version that the job must then show. */
    private record Provider(String shown, UnaryOperator<Job> select) {}

    private record Platform(String ffi, Supplier<Jdk> jdk) {}

    /** Some cases, the options of the JVMs that run them, and what the job must then show. */
    private record Part(List<String> cases, List<String> jvmOptions, String shown) {}

    private record Row(Provider provider, Platform platform, int ranks, Part part) {
        DynamicNode run() {
            SuiteRun run = new SuiteRun(this::launch, part.cases);
            String setting = run.first().lines().get(0);
            assertThat(setting)
                    .contains(
                            "ranks: " + ranks,
                            provider.shown,
                            "Java: " + platform.jdk.get().feature(),
                            part.shown);
            return DynamicContainer.dynamicContainer(setting + ", FFI: " + platform.ffi, run.tests());
        }

        String title() {
            return provider.shown + "x, " + ranks + " ranks, " + platform.ffi + " " + part.jvmOptions;
        }

        private Outcome launch(List<String> cases) {
            Job job = Job.of(MpiConformance.PROGRAM, cases.toArray())
                    .ranks(ranks)
                    .options("--spawn")
                    .ffi(platform.ffi)
                    .on(platform.jdk.get());
            part.jvmOptions.forEach(job::jvmOption);
            Command command = provider.select.apply(job).command().deadline(Duration.ofMinutes(5));
            return (BINDS_ROOT ? command.under(WITHOUT_OVERRIDE) : command).run();
        }
    }
}
