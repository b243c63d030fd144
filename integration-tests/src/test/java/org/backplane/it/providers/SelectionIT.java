package org.backplane.it.providers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Installation.INTEL_MPI;
import static org.backplane.it.Installation.MPICH_4;
import static org.backplane.it.Installation.MPICH_5;
import static org.backplane.it.Installation.OPEN_MPI_4;
import static org.backplane.it.Installation.OPEN_MPI_5;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Job;
import org.backplane.it.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which provider a job gets, and that it loads no other. */
@Execution(ExecutionMode.CONCURRENT)
class SelectionIT {
    private static final String SYSTEM_PATH = "/usr/bin:/bin";

    @Test
    void amongTheSystemsOwnOpenMpiComesFirst() {
        assertOnly(Job.of("describe").command().environment("PATH", SYSTEM_PATH), "openmpi: Open MPI 4", OPEN_MPI_4);
    }

    @Test
    void theFirstMpirunOnThePathBeatsTheSystemsAndALaterOne() {
        String path =
                String.join(File.pathSeparator, MPICH_5.prefix() + "/bin", OPEN_MPI_5.prefix() + "/bin", SYSTEM_PATH);

        Outcome outcome =
                assertOnly(Job.of("describe").ranks(2).command().environment("PATH", path), "mpich: MPICH 5", MPICH_5);

        // With its name gone, the segment cannot outlive a job that is killed.
        assertThat(outcome.lines())
                .filteredOn(line -> line.contains("mpich_shm_"))
                .singleElement()
                .asString()
                .endsWith("(deleted)");
    }

    @ParameterizedTest
    @CsvSource({"MPICH_4, mpich: MPICH 4", "INTEL_MPI, mpich: Intel MPI 2021"})
    void theLauncherThatStartedTheProcessBeatsThePath(Installation mpi, String shown) {
        // The system's shell, which stays between launcher and rank, must not be taken for the launcher.
        Command command = Job.of("describe")
                .command()
                .under(
                        mpi.launcher(),
                        "-hosts",
                        "127.0.0.1",
                        "-localhost",
                        "127.0.0.1",
                        "-n",
                        2,
                        "bash",
                        "-c",
                        "\"$@\"; exit",
                        "rank")
                .environment("I_MPI_FABRICS", "shm")
                .environment("PATH", MPICH_5.prefix() + "/bin:" + OPEN_MPI_5.prefix() + "/bin:" + SYSTEM_PATH);

        assertThat(assertOnly(command, shown, mpi).out()).contains("on 2 ranks");
    }

    @Test
    void mpichUnderOpenMpisLauncherFailsOnceNamingBoth() {
        Outcome outcome = Job.of("describe")
                .mpi(MPICH_5)
                .command()
                .under(OPEN_MPI_4.launcher(), "--quiet", "--allow-run-as-root", "--oversubscribe", "-n", 2)
                .run();

        outcome.assertOneMessage(1, "Open MPI's mpirun", "MPICH 5", "libmpi.so.12");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void aLibraryIsKnownByItsAnswersAndNotByItsName(@TempDir Path prefix) throws IOException {
        Path lib = Files.createDirectory(prefix.resolve("lib"));
        Files.createSymbolicLink(lib.resolve("libmpi.so.12"), MPICH_5.prefix().resolve("lib/libmpi_abi.so.1"));
        Files.createSymbolicLink(
                lib.resolve("libmpi_abi.so.1"), MPICH_5.prefix().resolve("lib/libmpi.so.12"));

        String report = Command.backplane("doctor", "--mpi", prefix)
                .environment("LD_LIBRARY_PATH", MPICH_5.prefix() + "/lib")
                .run()
                .assertSuccess()
                .out();

        assertThat(report)
                .containsPattern("mpi abi +unavailable")
                .containsPattern("mpi mpich +unavailable")
                .containsPattern("libmpi.so.12: .*MPICH Version: 5.*with the standard ABI")
                .containsPattern("libmpi_abi.so.1: .*MPICH Version: 5.*with an ABI of its own");
    }

    @Test
    void intelsStandardAbiIsRefused() {
        Job.of("describe")
                .options("--mpi", "abi:" + INTEL_MPI.prefix())
                .run()
                .assertOneMessage(1, "not a supported version", "Intel(R) MPI");
    }

    @Test
    void doctorLoadsEveryVendor() {
        Outcome outcome = Command.backplane("doctor")
                .environment("PATH", MPICH_5.prefix() + "/bin:" + SYSTEM_PATH)
                .run();

        assertThat(outcome.assertSuccess().out())
                .containsPattern("mpi abi +available: .*libmpi_abi.* \\(MPICH 5")
                .containsPattern("mpi mpich +available: .* \\(MPICH 5")
                .containsPattern("mpi openmpi +available: .* \\(Open MPI 4");
    }

    /** The loader's own log shows whose definition each library's calls were bound to. */
    @ParameterizedTest
    @CsvSource({"openmpi, MPICH_4, 2", "mpich, INTEL_MPI, 3"})
    void vendorsInOneProcessNeverCallEachOther(String running, Installation onPath, int libraries, @TempDir Path folder)
            throws IOException {
        Outcome outcome = Job.of("describe", "all")
                .options("--mpi", running)
                .command()
                .environment("PATH", onPath.prefix() + "/bin:" + SYSTEM_PATH)
                .environment("LD_DEBUG", "bindings")
                .environment("LD_DEBUG_OUTPUT", folder.resolve("log").toString())
                .run()
                .assertSuccess();

        assertThat(libraries(outcome)).hasSize(libraries);
        List<String> bindings = new ArrayList<>();
        for (File log : folder.toFile().listFiles()) {
            try (Stream<String> lines = Files.lines(log.toPath())) {
                lines.filter(line ->
                                line.contains("`PMPI_") && line.matches(".*binding file \\S*/libmpi(ch|_abi)?\\.so.*"))
                        .forEach(bindings::add);
            }
        }
        assertThat(bindings).isNotEmpty();
        assertThat(bindings.stream()
                        .filter(line -> !line.matches(".*binding file (\\S+) \\[0] to \\1 .*"))
                        .limit(5))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"INTEL_MPI, OPEN_MPI_4", "OPEN_MPI_4, MPICH_4"})
    void aJobCanBeLaunchedFromInsideAnotherVendorsJob(Installation outer, Installation inner) {
        Job job = Job.of(
                "nest",
                Checkout.COMMAND,
                "run",
                "-n",
                2,
                "--mpi",
                inner.option(),
                "--bundle",
                Checkout.TEST_BUNDLE,
                "count-ranks");

        assertThat(job.mpi(outer).run().assertSuccess().lines()).containsExactly("ranks: 2");
    }

    @Test
    void aHostfileReachesHydra(@TempDir Path folder) throws IOException {
        Path hosts = Files.writeString(folder.resolve("my hosts"), "localhost:2\n");
        Job job = Job.of("count-ranks").ranks(2).mpi(MPICH_4).options("--hostfile", hosts);

        assertThat(job.run().assertSuccess().lines()).containsExactly("ranks: 2");
        Files.writeString(hosts, "localhost:2 colour=blue\n");
        assertThat(job.run().err()).contains("colour", "the job failed");
    }

    @Test
    void moreArgumentsThanHydraTakesAreRefused() {
        Job.of("count-ranks", Stream.generate(() -> "x").limit(1000).toArray())
                .mpi(MPICH_4)
                .run()
                .assertOneMessage(1, "at most 950");
    }

    @Test
    void aFeatureThatIsLackingNamesTheProvidersThatHaveIt() {
        assertThat(Job.of("demanding").mpi(MPICH_4).run().assertSuccess().lines())
                .contains("native true", "multi-host true")
                .anyMatch(line -> line.matches("deadlock-detection UNSUPPORTED .*the provider mpich lacks .*: local"));
        assertThat(Job.of("demanding")
                        .options("--mpi", "local")
                        .run()
                        .assertSuccess()
                        .lines())
                .contains("deadlock-detection true", "collective-checks true")
                .anyMatch(line -> line.matches("native UNSUPPORTED .*local lacks .*: abi, mpich, openmpi"));
    }

    /** Runs {@code describe}, which must show a provider, and one library, from the installation. */
    private static Outcome assertOnly(Command command, String shown, Installation mpi) {
        Outcome outcome = command.run().assertSuccess();
        assertThat(outcome.out()).startsWith(shown);
        assertThat(libraries(outcome)).singleElement().asString().startsWith(mpi.prefix() + "/lib");
        return outcome;
    }

    private static List<String> libraries(Outcome outcome) {
        return outcome.lines().stream().filter(line -> line.contains("/libmpi")).toList();
    }
}
