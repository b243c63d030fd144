package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.backplane.it.launch.Chatter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Embedded ranks behave as processes do, and find what processes cannot. */
@Execution(ExecutionMode.CONCURRENT)
class EmbeddedIT {
    /** Covers each MPI library of the system with an empty file, for one command. */
    private static final String HIDE_MPI =
            "for f in /usr/lib/*/libmpi*.so*; do mount --bind /dev/null \"$f\" || exit; done; exec \"$@\"";

    @Test
    void staticFieldsAndExitsArePrivateToEachOfManyRanks() {
        assertThat(local(64, "statics").run().assertSuccess().lines()).containsExactly("64 ranks, most runs: 1");
    }

    @Test
    void linesStayWhole() {
        assertThat(local(3, "chatter").run().assertSuccess().lines())
                .hasSize(3 * Chatter.LINES)
                .allMatch(line -> line.equals(line.substring(0, 1).repeat(Chatter.LENGTH)));
    }

    @Test
    void inputReachesRankZeroAndArgumentsAndOptionsReachAll() {
        Outcome outcome = local(2, "inspect", "a b", "", "--")
                .jvmOption("-Dinspected=x y")
                .jvmOption("-XX:+UseParallelGC")
                .command()
                .input("hi")
                .run();

        assertThat(outcome.assertSuccess().lines())
                .contains(
                        "0 input=6869",
                        "1 input=",
                        "1 arguments=[612062, , 2d2d]",
                        "1 property=x y",
                        "1 collector=PS MarkSweep");
    }

    @ParameterizedTest
    @CsvSource({
        "throw, 0, 1, rank 1 failed: java.lang.IllegalStateException: on purpose",
        "exit, 7, 7, System.exit was called on rank 1.",
        "exit, 0, 1, rank 1: finished",
        "abort, 5, 5, rank 1 has aborted"
    })
    void oneRankEndsTheJob(String how, int given, int status, String words) {
        Outcome outcome = local(2, "end", how, 1, given).run().assertOneMessage(status, words);

        assertThat(outcome.lines()).contains("ending", "hook 0", "hook 1");
    }

    @Test
    void ranksDoNotOutliveTheCommand() {
        try (Running running = local(2, "heat", "--steps", Integer.MAX_VALUE)
                .jvmOption("-Dorg.backplane.terminal=true")
                .command()
                .start()) {
            running.await("progress", () -> running.err().contains("0%"));
            ProcessHandle.of(running.pid()).orElseThrow().destroyForcibly();
            running.finish().assertStatus(137);
        }
    }

    @Test
    void mistakesAreReportedAsTheDocsShow() throws IOException {
        String docs = Files.readString(Checkout.ROOT.resolve("docs/embedded.md"));
        String deadlock = local(2, "mistakes", "deadlock").run().assertStatus(1).err();
        String mismatch =
                "the ranks of MPI_COMM_WORLD disagree on the root: rank 0 gives root 0, but rank 1 gives root 1";

        assertThat(docs).contains(deadlock, mismatch);
        local(2, "mistakes", "root").run().assertOneMessage(1, mismatch);
    }

    @Test
    void withoutANativeMpiTheRanksAreEmbedded() {
        Path unshare = Prerequisite.program("unshare");
        Prerequisite.require(Command.of(unshare, "-rm", "true").run().status() == 0, "a mount namespace");

        Outcome outcome = Command.backplane("run", "-n", 2, "heat", "--size", 32)
                .under(unshare, "-rm", "sh", "-c", HIDE_MPI, "sh")
                .run()
                .assertOneMessage(0, "no native MPI was found");

        assertThat(outcome.err()).hasLineCount(1);
        assertThat(outcome.out()).startsWith("checksum: ");
    }

    @Test
    void aFrameworkByItselfHasAJobOfOneRank() {
        assertThat(underMpirun(1).assertSuccess().lines()).containsExactly("1 ranks, most runs: 1");
    }

    @Test
    void processesOfALauncherAreNotJobsOfOneRankEach() {
        Outcome outcome = underMpirun(2).assertStatus(1);

        assertThat(outcome.err()).contains("one of 2 that Open MPI's mpirun has started");
        assertThat(outcome.out()).isEmpty();
    }

    @Test
    void hostsAreRefused() {
        local(2, "heat").options("--hostfile", "hosts").run().assertOneMessage(2, "need a native MPI");
    }

    private static Outcome underMpirun(int processes) {
        return local(processes, "statics")
                .command()
                .under(Installation.OPEN_MPI_4.launcher(), "--allow-run-as-root", "--oversubscribe", "-n", processes)
                .run();
    }

    private static Job local(int ranks, String program, Object... arguments) {
        return Job.of(program, arguments).ranks(ranks).options("--mpi", "local");
    }
}
