package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Blows from outside, at moments that {@code -Dfaults.seed} decides. Nothing may be left, in shared memory either. */
@Execution(ExecutionMode.CONCURRENT)
class FaultsIT {
    private static final long SEED = Long.getLong("faults.seed", 1);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({"OPEN_MPI_4, 1500", "OPEN_MPI_5, 3000", "MPICH_4, 1", "MPICH_5, 2000"})
    void aRankIsKilledAtAnyMoment(Installation installation, int latestMillis) {
        SplittableRandom random = new SplittableRandom(100 * SEED + installation.ordinal());
        int rank = random.nextInt(2);
        Outcome outcome = strike(
                installation,
                running -> {
                    running.await("the rank's JVM", () -> running.rank(rank).isPresent());
                    pause(random, latestMillis);
                },
                running -> running.rank(rank).orElseThrow().destroyForcibly());
        assertThat(outcome.assertStatus(137).err())
                .containsPattern("(rank " + rank + "|a rank that was still starting) was killed by signal 9");
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "OPEN_MPI_5", "MPICH_4"})
    void aKilledLauncherIsNamed(Installation installation) {
        Outcome outcome = strike(
                installation,
                FaultsIT::awaitWork,
                running -> command(running).children().forEach(ProcessHandle::destroyForcibly));
        assertThat(outcome.assertStatus(137).err()).containsOnlyOnce("its launcher was killed by signal 9");
    }

    @Test
    void ranksThatAreStillStartingDoNotOutliveTheCommand() {
        strike(
                        Installation.OPEN_MPI_4,
                        FaultsIT::awaitRank,
                        running -> command(running).destroyForcibly())
                .assertStatus(137);
    }

    @Test
    void controlCAtAnyMoment() {
        strike(
                        Installation.OPEN_MPI_4,
                        running -> {
                            awaitRank(running);
                            pause(new SplittableRandom(SEED), 1500);
                        },
                        running -> Command.of("bash", "-c", "kill -INT -- -" + running.pid())
                                .run()
                                .assertSuccess())
                .assertStatus(130);
    }

    @ParameterizedTest
    @CsvSource({"ro, cannot make a folder in", "size=4k, is full"})
    void aTemporaryFolderThatIsOfNoUseIsNamed(String options, String cause) {
        withTemporaryFolder(options).assertOneMessage(1, cause, folder.toString(), "TMPDIR");
    }

    @Test
    void aTemporaryFolderThatFillsUpIsNamed() {
        Outcome outcome = withTemporaryFolder("size=1040k");
        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).contains(folder + " has only");
    }

    /** The folder goes with its namespace, so what is left there is listed first. */
    private Outcome withTemporaryFolder(String options) {
        Command command = Job.of("count-ranks")
                .ranks(2)
                .command()
                .under("sh", "-c", "\"$@\"; status=$?; ls -A \"$TMPDIR\"; exit $status", "sh")
                .under("env", "TMPDIR=" + folder);
        Outcome outcome = Mounts.inMemory(command, folder, options).run();
        assertThat(outcome.out()).as("%s", outcome).isEmpty();
        return outcome;
    }

    private Outcome strike(Installation installation, Consumer<Running> wait, Consumer<Running> blow) {
        Command command = Job.of("end", "busy", 1)
                .ranks(2)
                .mpi(installation)
                .command()
                .under("setsid", "env", "--default-signal=INT");
        try (Running running = Mounts.sharedMemoryIn(command, folder).start()) {
            wait.accept(running);
            blow.accept(running);
            Instant start = Instant.now();
            Outcome outcome = running.finish();
            assertThat(Duration.between(start, Instant.now())).isLessThan(JobEndIT.PROMISED);
            // MPICH names a segment until all its ranks have mapped it, and cannot be told to do so in another folder.
            assertThat(folder.toFile().list())
                    .as("shared memory after %s", outcome)
                    .allMatch(name -> name.startsWith("mpich_sh"));
            return outcome;
        }
    }

    private static void awaitRank(Running running) {
        running.await("a rank's JVM", () -> running.rank(0).isPresent());
    }

    private static void awaitWork(Running running) {
        running.await("the work", () -> running.out().contains("ending"));
    }

    private static void pause(SplittableRandom random, int latestMillis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(random.nextInt(latestMillis)));
    }

    private static ProcessHandle command(Running running) {
        return ProcessHandle.of(running.pid()).orElseThrow();
    }
}
