package org.backplane.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.backplane.it.launch.Chatter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a rank's process is given, and what becomes of its output. */
@Execution(ExecutionMode.CONCURRENT)
class RankProcessIT {
    private static final List<String> AWKWARD = List.of(
            "",
            "two words",
            "\"a\" 'b' \\",
            "line\nbreak\n",
            "größe 世界",
            "-n",
            "9",
            "--help",
            "--",
            "@" + Checkout.ROOT.resolve("bnd.bnd"),
            ":",
            "--mca",
            "a",
            "b",
            "$HOME `id` *",
            "-J-Xbogus",
            "+",
            "");

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_4", "STANDARD_ABI", "INTEL_MPI"})
    void ranksGetWhatTheUserGave(Installation installation) {
        Outcome outcome = Job.of("inspect", AWKWARD.toArray())
                .ranks(2)
                .mpi(installation)
                .jvmOption("-Dinspected=ä b")
                .command()
                .environment("LC_ALL", "C")
                .environment("LANG", "C")
                .environment("UCX_TLS", null)
                .input("first\nsecond")
                .run()
                .assertSuccess();

        String arguments = AWKWARD.stream().map(RankProcessIT::hex).toList().toString();
        assertThat(values(outcome, "arguments")).containsExactly(arguments, arguments);
        assertThat(values(outcome, "input")).containsExactly(hex("first\nsecond"), "");
        assertThat(values(outcome, "property")).containsOnly("ä b");
        assertThat(values(outcome, "cores"))
                .containsOnly("" + Runtime.getRuntime().availableProcessors());
        assertThat(values(outcome, "storage"))
                .hasSize(2)
                .doesNotHaveDuplicates()
                .noneMatch(RankProcessIT::exists);
        assertThat(values(outcome, "terminal")).containsOnly("false");
        assertThat(values(outcome, "transports")).containsAnyOf("self,vader", "self,sm", "shm");
        assertThat(values(outcome, "nullChecks")).containsOnly("20");
    }

    @Test
    void theOldestJavaIsSilentAndKeepsItsSignalsAndTheUsersSettings() {
        Outcome outcome = Job.of("inspect")
                .ranks(2)
                .on(Jdk.oldest())
                .jvmOption("-XX:+UseParallelGC")
                .command()
                .environment("OMPI_MCA_btl", "self,tcp")
                .run()
                .assertSuccess();

        assertThat(values(outcome, "java")).containsOnly("17");
        assertThat(values(outcome, "nullChecks")).containsOnly("20");
        assertThat(values(outcome, "collector")).allMatch(name -> name.startsWith("PS "));
        assertThat(values(outcome, "transports")).containsOnly("self,tcp");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_4", "INTEL_MPI"})
    void aBoundRankHasOneCoreAndStillG1(Installation installation) throws IOException {
        Outcome outcome =
                Job.of("inspect").mpi(installation).options("--bind").run().assertSuccess();

        assertThat(Integer.parseInt(values(outcome, "cores").get(0))).isLessThanOrEqualTo(threadsOfACore());
        assertThat(values(outcome, "collector").get(0)).startsWith("G1");
    }

    @Test
    void ranksLearnOfATerminal() {
        Outcome outcome = Command.of(
                        Prerequisite.program("script"),
                        "-qec",
                        "\"$B\" run --bundle \"$T\" inspect </dev/null",
                        "/dev/null")
                .environment("B", Checkout.COMMAND.toString())
                .environment("T", Checkout.TEST_BUNDLE.toString())
                .run()
                .assertSuccess();

        assertThat(values(outcome, "terminal")).containsExactly("true");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5"})
    void linesOfMoreRanksThanCoresStayWhole(Installation installation) {
        int ranks = Math.min(Runtime.getRuntime().availableProcessors() + 1, 9);
        List<String> lines = Job.of("chatter")
                .ranks(ranks)
                .mpi(installation)
                .run()
                .assertSuccess()
                .lines();

        assertThat(lines.size()).isEqualTo(ranks * Chatter.LINES);
        for (int rank = 0; rank < ranks; rank++) {
            assertThat(Collections.frequency(lines, Integer.toString(rank).repeat(Chatter.LENGTH)))
                    .isEqualTo(Chatter.LINES);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5"})
    void aJobCanBeLaunchedFromInsideAJob(Installation installation) {
        Outcome outcome = Job.of(
                        "nest",
                        Checkout.COMMAND,
                        "run",
                        "-n",
                        2,
                        "--mpi",
                        installation.prefix(),
                        "--bundle",
                        Checkout.TEST_BUNDLE,
                        "count-ranks")
                .ranks(2)
                .mpi(installation)
                .run();

        assertThat(outcome.assertSuccess().lines()).containsExactly("ranks: 2");
    }

    @Test
    void aHostfileReachesTheLauncher(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("my hosts"), "\uFEFF# From Windows\r\n\r\nlocalhost slots=1 max_slots=1\r\n");
        Job job = Job.of("count-ranks").options("--hostfile", "my hosts");

        assertThat(job.command().in(folder).run().assertSuccess().lines()).containsExactly("ranks: 1");
        Files.writeString(folder.resolve("my hosts"), "localhost slots=many\n");
        assertThat(job.command().in(folder).run().err()).contains("hostfile", "the job failed");
        Files.writeString(folder.resolve("my hosts"), "# None yet\n");
        job.command().in(folder).run().assertOneMessage(2, "my hosts", "names no host");
    }

    @Test
    void aLauncherOptionThatWouldDefeatOursIsRefused() {
        Job.of("count-ranks").options("-L--tag-output").run().assertOneMessage(1, "--tag-output", "your own mpirun");
    }

    @Test
    void underTheUsersMpirunTheCommandIsOneRank() {
        Outcome outcome = Job.of("inspect", "-J-Dinspected=no")
                .jvmOption("-Dinspected=yes")
                .command()
                .under(Installation.OPEN_MPI_4.launcher(), "--allow-run-as-root", "--oversubscribe", "-n", 2)
                .run()
                .assertSuccess();

        assertThat(values(outcome, "property")).containsExactly("yes", "yes");
        assertThat(values(outcome, "storage")).doesNotHaveDuplicates();
    }

    /** Each rank's value, in the order of the ranks. */
    private static List<String> values(Outcome outcome, String key) {
        List<String> values = outcome.lines().stream()
                .filter(line -> line.matches("\\d+ " + key + "=.*"))
                .sorted()
                .map(line -> line.substring(line.indexOf('=') + 1))
                .toList();
        assertThat(values).as("%s in %s", key, outcome).isNotEmpty();
        return values;
    }

    private static int threadsOfACore() throws IOException {
        String mask = Files.readString(Path.of("/sys/devices/system/cpu/cpu0/topology/thread_siblings"));
        return new BigInteger(mask.strip().replace(",", ""), 16).bitCount();
    }

    private static boolean exists(String path) {
        return Files.exists(Path.of(path));
    }

    private static String hex(String text) {
        return HexFormat.of().formatHex(text.getBytes(UTF_8));
    }
}
