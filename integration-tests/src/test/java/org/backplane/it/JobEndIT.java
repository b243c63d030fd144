package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** However a rank ends, the job does, and {@link Running#finish()} finds nothing left. */
@Execution(ExecutionMode.CONCURRENT)
class JobEndIT {
    static final Duration PROMISED = Duration.ofSeconds(10);

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_4", "INTEL_MPI"})
    void anExceptionNamesTheRank(Installation installation) {
        Outcome outcome = finish(Job.of("end", "throw", 1).mpi(installation), running -> {});

        outcome.assertOneMessage(1, "rank 1 failed", "IllegalStateException: on purpose", "End.run");
        assertThat(outcome.lines()).contains("hook 0", "hook 1");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
    void anExceptionPassesTheClosesThatWaitForOtherRanks(Installation installation, @TempDir Path folder) {
        Outcome outcome =
                finish(Job.of("end", "within", 1, folder.resolve("data")).mpi(installation), running -> {});
        assertThat(outcome.assertStatus(1).err()).contains("rank 1 failed", "IllegalStateException: on purpose");
    }

    @Test
    void aCloseThatWaitsLongIsReported() {
        try (Running running = Job.of("end", "alone", 1).ranks(2).command().start()) {
            running.await("the stack", () -> running.err().contains("End.closeAlone"));
            assertThat(running.err()).contains("rank 1 has waited 5 seconds for the other ranks of the window");
        }
    }

    @ParameterizedTest
    @CsvSource({"OPEN_MPI_4, 0, 1", "OPEN_MPI_5, 7, 7", "MPICH_4, 0, 1", "INTEL_MPI, 7, 7"})
    void systemExitOnOneRankFailsTheJob(Installation installation, int given, int status) {
        Outcome outcome = finish(Job.of("end", "exit", 1, given).mpi(installation), running -> {});

        assertThat(outcome.assertStatus(status).err())
                .containsOnlyOnce("System.exit was called on rank 1.")
                .doesNotContain("-----");
    }

    @Test
    void systemExitOfZeroOnEveryRankIsSuccess() {
        finish(Job.of("end", "exit", "all", 0), running -> {}).assertSuccess();
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_5", "INTEL_MPI"})
    void abortGivesItsStatus(Installation installation) {
        assertThat(finish(Job.of("end", "abort", 1, 5).mpi(installation), running -> {})
                        .assertStatus(5)
                        .err())
                .contains("rank 1");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_5", "INTEL_MPI"})
    void aKilledRankIsNamed(Installation installation) {
        Outcome outcome = finish(
                Job.of("end", "never", 1).mpi(installation),
                running -> running.rank(1).orElseThrow().destroyForcibly());

        assertThat(outcome.assertStatus(137).err()).containsOnlyOnce("rank 1 was killed by signal 9");
    }

    /** As a terminal does, this signals the whole process group, which has the launcher in it. */
    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_4", "INTEL_MPI"})
    void controlCRunsEveryRanksHooks(Installation installation) {
        Command command = Job.of("end", "never", 1).ranks(2).mpi(installation).command();
        Outcome outcome = finish(command.under("setsid", "env", "--default-signal=INT"), running -> {
            running.await("progress on standard error", () -> running.err().equals("\rwaiting"));
            Command.of("bash", "-c", "kill -INT -- -" + running.pid()).run().assertSuccess();
        });

        assertThat(outcome.assertStatus(130).lines()).contains("hook 0", "hook 1");
        // Hydra acknowledges the signal before the command can hold its words back.
        assertThat(outcome.err().replaceAll("\\[mpiexec@.* Ctrl-C .*\n", "")).isEqualTo("\rwaiting");
    }

    @Test
    void ranksDoNotOutliveTheCommand() {
        finish(
                        Job.of("end", "never", 1),
                        running -> ProcessHandle.of(running.pid()).orElseThrow().destroyForcibly())
                .assertStatus(137);
    }

    @Test
    void outputThatCannotBeWrittenFailsTheJob() {
        Job.of("count-ranks")
                .command()
                .under("sh", "-c", "exec \"$@\" >/dev/full", "sh")
                .run()
                .assertOneMessage(1, "cannot write to standard output");
    }

    private static Outcome finish(Job job, Consumer<Running> action) {
        return finish(job.ranks(2).command(), action);
    }

    private static Outcome finish(Command command, Consumer<Running> action) {
        try (Running running = command.start()) {
            running.await("the ending", () -> running.out().contains("ending"));
            action.accept(running);
            Instant start = Instant.now();
            Outcome outcome = running.finish();
            assertThat(Duration.between(start, Instant.now())).isLessThan(PROMISED);
            return outcome;
        }
    }
}
