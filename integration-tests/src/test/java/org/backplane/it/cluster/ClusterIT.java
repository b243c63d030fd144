package org.backplane.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Installation.MPICH_4;
import static org.backplane.it.Installation.MPICH_5;
import static org.backplane.it.Installation.OPEN_MPI_4;
import static org.backplane.it.Installation.OPEN_MPI_5;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.it.Command;
import org.backplane.it.Installation;
import org.backplane.it.Job;
import org.backplane.it.Outcome;
import org.backplane.it.Running;
import org.backplane.it.launch.Chatter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Jobs on hosts that reach each other with ssh. The command runs on node1. */
@Execution(ExecutionMode.CONCURRENT)
class ClusterIT {
    @TempDir
    Path folder;

    @AutoClose
    Cluster cluster;

    @BeforeEach
    void makeHosts() {
        cluster = Cluster.withSsh(folder);
    }

    @Test
    void heatRunsOnTheHostsOfAFile() {
        assertThat(cluster.run(Page.commands("--hostfile")).assertStatus(0).lines())
                .isEqualTo(Page.usualResult());
    }

    @Test
    void heatRunsUnderTheUsersMpirun() {
        Command commands = Page.commands("mpirun")
                .environment("OMPI_ALLOW_RUN_AS_ROOT", "1")
                .environment("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");

        assertThat(cluster.run(commands).assertStatus(0).lines()).isEqualTo(Page.usualResult());
    }

    @Test
    void heatSwitchesAcrossHosts() throws IOException {
        // With MPICH 4 such a job can hang at its exit, as docs/reliability.md says.
        Job job = Job.of("heat", Page.PLATE).mpi(OPEN_MPI_4).jvmOption("-Dexcursion=mpich:" + MPICH_5.prefix());
        Outcome outcome = cluster.run(across(job, 1, 2, 3, 4));

        assertThat(outcome.assertStatus(0).lines()).isEqualTo(Page.usualResult());
        assertThat(outcome.err())
                .containsSubsequence("switched from openmpi to mpich", "switched from mpich to openmpi");
    }

    @Test
    void aLibraryThatJoinsKnowsWhichRanksShareAHost() throws IOException {
        Job job = Job.of("whereabouts", "mpich:" + MPICH_5.prefix())
                .mpi(OPEN_MPI_5)
                .options("-L--map-by", "-Lnode");

        assertThat(cluster.run(across(job, 1, 1, 2, 3)).assertStatus(0).lines())
                .containsExactlyInAnyOrderElementsOf(Stream.of("Open MPI", "MPICH")
                        .flatMap(vendor -> Stream.of(
                                vendor + ": rank 0 on node1 is one of 2 from rank 0",
                                vendor + ": rank 1 on node2 is one of 1 from rank 1",
                                vendor + ": rank 2 on node3 is one of 1 from rank 2",
                                vendor + ": rank 3 on node1 is one of 2 from rank 0"))
                        .toList());
    }

    @Test
    void longLinesFromOtherHostsStayWhole() throws IOException {
        List<String> lines = cluster.run(across(Job.of("chatter").mpi(OPEN_MPI_4), 2, 3))
                .assertStatus(0)
                .lines();

        assertThat(lines)
                .hasSize(2 * Chatter.LINES)
                .containsOnly("0".repeat(Chatter.LENGTH), "1".repeat(Chatter.LENGTH));
    }

    @Test
    void anExceptionOnAnotherHostIsToldOnce() throws IOException {
        cluster.run(across(Job.of("end", "throw", 1).mpi(MPICH_4), 2, 3))
                .assertOneMessage(1, "on node3, rank 1 failed", "IllegalStateException: on purpose");
    }

    @ParameterizedTest
    @CsvSource({"OPEN_MPI_4, rank 1 was killed by signal 9", "MPICH_4, rank 1 was"})
    void aRankThatIsKilledOnAnotherHostIsNamedAndLeavesNothing(Installation mpi, String report) throws IOException {
        try (Running running = waiting(across(Job.of("end", "never", 1).mpi(mpi), 2, 3))) {
            kill(running, 3);
            Outcome outcome = running.finish();

            assertThat(outcome.status()).isNotZero();
            assertThat(outcome.err()).containsOnlyOnce(report);
        }
        cluster.awaitClean(Cluster.NODES);
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
    void aHostThatIsCutOffEndsTheJob(Installation mpi) throws IOException {
        Job job = Job.of("end", "never", 1).mpi(mpi).options("--host-timeout", 5);
        try (Running running = waiting(across(job, 2, 3))) {
            cluster.plug(3, false);
            running.await("the end", () -> ProcessHandle.of(running.pid()).isEmpty());
            cluster.awaitClean(List.of(1, 2));
            cluster.plug(3, true);
            String err = running.finish().assertStatus(1).err();

            assertThat(Page.TEXT).contains(err.substring(err.indexOf("backplane: nothing has been heard from node3 ")));
        }
        cluster.awaitClean(List.of(3));
    }

    @ParameterizedTest
    @EnumSource(names = {"OPEN_MPI_4", "MPICH_4"})
    void aJobOnOneHostStaysOffItsNetwork(Installation mpi) {
        try (Running running =
                waiting(Job.of("end", "never", 1).ranks(2).mpi(mpi).command())) {
            List<String> sockets = cluster.on(1, Command.of("ss", "-Htuanp"))
                    .run()
                    .assertSuccess()
                    .lines();
            kill(running, 1);
            running.finish();

            assertThat(sockets)
                    .anyMatch(socket -> socket.contains("\"mpi"))
                    .filteredOn(socket -> !socket.matches("\\S+ +\\S+ +\\d+ +\\d+ +(127\\.0\\.0\\.1|\\[::1]):.*"))
                    .allMatch(socket -> socket.matches("tcp +LISTEN .*\"(sshd|mpirun|mpiexec).*"));
        }
    }

    /** Starts a rank on each node that is given. */
    private Command across(Job job, int... nodes) throws IOException {
        List<String> lines = IntStream.of(nodes)
                .distinct()
                .mapToObj(node -> "node" + node + ":"
                        + IntStream.of(nodes).filter(each -> each == node).count())
                .toList();
        return job.ranks(nodes.length)
                .options("--hostfile", Files.write(folder.resolve("hosts"), lines))
                .jvmOption("-XX:TieredStopAtLevel=1")
                .command();
    }

    private Running waiting(Command command) {
        Running running = cluster.on(1, command).start();
        running.await("the ranks", () -> running.out().contains("ending"));
        return running;
    }

    private void kill(Running running, int node) {
        String process = Pattern.compile("rank 1 is process (\\d+)")
                .matcher(running.out())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
        cluster.on(node, Command.of("bash", "-c", "kill -KILL " + process))
                .run()
                .assertSuccess();
    }
}
