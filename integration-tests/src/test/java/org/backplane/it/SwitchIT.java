package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Installation.INTEL_MPI;
import static org.backplane.it.Installation.MPICH_4;
import static org.backplane.it.Installation.MPICH_5;
import static org.backplane.it.Installation.OPEN_MPI_4;
import static org.backplane.it.Installation.OPEN_MPI_5;
import static org.backplane.it.Installation.STANDARD_ABI;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that change their MPI library while they run. */
@Isolated
class SwitchIT {
    private static final Object[] PLATE = {"--size", 64, "--steps", 60};

    private static String undisturbed;

    @BeforeAll
    static void runUndisturbed() {
        undisturbed = Job.of("heat", PLATE).run().assertSuccess().lines().get(0);
    }

    @ParameterizedTest
    @CsvSource({"OPEN_MPI_4, MPICH_4", "OPEN_MPI_5, MPICH_5", "OPEN_MPI_4, INTEL_MPI"})
    void heatGoesThereAndBack(Installation first, Installation second) {
        Outcome outcome = Job.of("heat", PLATE)
                .ranks(4)
                .mpi(first)
                .jvmOption("-Dexcursion=" + wish(second))
                .jvmOption("-XX:TieredStopAtLevel=1")
                .run()
                .assertStatus(0);
        assertThat(outcome.lines().get(0)).startsWith("checksum: ").isEqualTo(undisturbed);
        assertThat(log(outcome))
                .containsExactly("switched from openmpi to mpich in N ms", "switched from mpich to openmpi in N ms");
    }

    @Test
    void eachLibraryCarriesTheTrafficInItsTurn() {
        Job job = Job.of("journey", wish(MPICH_4), wish(INTEL_MPI)).ranks(3).mpi(OPEN_MPI_4);
        assertThat(carriers(job.ffi("jna").on(Jdk.oldest())))
                .containsExactly(
                        "Open MPI 4 as openmpi",
                        "MPICH 4 as mpich",
                        "Open MPI 4 as openmpi",
                        "Intel MPI 2021 as mpich",
                        "Open MPI 4 as openmpi");
    }

    @Test
    void alsoUnderBothAbisOfMpich5() {
        assertThat(carriers(Job.of("journey", wish(MPICH_5), STANDARD_ABI.option())
                        .ranks(2)
                        .mpi(OPEN_MPI_5)))
                .containsExactly(
                        "Open MPI 5 as openmpi",
                        "MPICH 5 as mpich",
                        "Open MPI 5 as openmpi",
                        "MPICH 5 as abi",
                        "Open MPI 5 as openmpi");
    }

    @Test
    void allStayAndSayWhyOnce(@TempDir Path folder) {
        Outcome outcome = Job.of("obstacles", folder.resolve("open.dat"))
                .ranks(2)
                .mpi(OPEN_MPI_4)
                .options("--spawn")
                .run()
                .assertStatus(0);
        List<String> causes = List.of(
                "nonesuch, because on rank 0, its library is missing",
                "on rank 1, no MPICH or Intel MPI library was found in /nowhere",
                "there is a pending receive on MPI_COMM_WORLD",
                "2 message(s) on MPI_COMM_WORLD have not been received",
                "a matched message has not been received",
                "only some ranks have made a collective call",
                "another thread is in an MPI call",
                "the window of int elements is open",
                "open.dat' is open",
                "is open on only 1 of its 2 ranks",
                "a spawned or connected job is open",
                "a persistent request has the tag",
                "switched from openmpi to mpich");
        assertThat(log(outcome))
                .zipSatisfy(causes, (line, cause) -> assertThat(line).contains(cause));
    }

    @Test
    void openMpiCannotJoinAnotherLaunchersJob() {
        Outcome outcome = Job.of("heat", PLATE)
                .ranks(2)
                .mpi(MPICH_4)
                .jvmOption("-Dexcursion=openmpi")
                .run()
                .assertStatus(0);
        assertThat(outcome.lines().get(0)).isEqualTo(undisturbed);
        assertThat(log(outcome))
                .singleElement()
                .asString()
                .startsWith("staying on mpich")
                .contains("has started on it");
    }

    @Test
    void aLibraryThatFailsToStartEndsTheJob() {
        Outcome outcome = Job.of("journey", wish(MPICH_4))
                .ranks(2)
                .mpi(OPEN_MPI_4)
                .command()
                .environment("UCX_TLS", "nonesuch")
                .run();
        assertThat(outcome.status()).as("%s", outcome).isNotZero();
        assertThat(outcome.err()).contains("Fatal error in", "ucx").doesNotContain("switched");
    }

    @Test
    void aThousandSwitchesLoseNothing() {
        Outcome outcome = Job.of("shuttle", wish(MPICH_4), 1000)
                .ranks(2)
                .mpi(OPEN_MPI_4)
                .jvmOption("-Xms64m")
                .jvmOption("-Xmx64m")
                .jvmOption("-XX:+AlwaysPreTouch")
                .jvmOption("-XX:TieredStopAtLevel=1")
                .command()
                .deadline(Duration.ofMinutes(4))
                .run();
        assertThat(outcome.status())
                .as("%s", log(outcome).stream().distinct().toList())
                .isZero();
        assertThat(log(outcome)).filteredOn(line -> line.startsWith("switched")).hasSize(1000);
    }

    private static String wish(Installation installation) {
        return "mpich:" + installation.prefix();
    }

    /** For each stay, the libraries that had a message which was sent through the API. */
    private static List<String> carriers(Job job) {
        return job.jvmOption("-XX:TieredStopAtLevel=1").run().assertStatus(0).lines().stream()
                .map(line -> line.replaceAll("\\.\\d+|[\\[\\]]", ""))
                .toList();
    }

    private static List<String> log(Outcome outcome) {
        return outcome.err()
                .lines()
                .map(line -> line.replaceFirst("^backplane: ", "").replaceFirst("\\d+ ms$", "N ms"))
                .toList();
    }
}
