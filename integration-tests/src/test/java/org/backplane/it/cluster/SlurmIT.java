package org.backplane.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.backplane.it.Job;
import org.backplane.it.Outcome;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs under Debian's Slurm, which has a controller on node1 and a daemon on each of four hosts. */
@Execution(ExecutionMode.CONCURRENT)
class SlurmIT {
    @AutoClose
    Cluster cluster;

    @BeforeEach
    void startSlurm(@TempDir Path folder) {
        cluster = Cluster.withSlurm(folder);
    }

    /** The first runs on Open MPI, and the second on MPICH. */
    @ParameterizedTest
    @ValueSource(strings = {"sbatch", "--mpi=pmi2"})
    void heatRunsAsThePageSays(String words) {
        assertThat(cluster.run(Page.commands(words)).assertSuccess().lines()).isEqualTo(Page.usualResult());
    }

    @Test
    void aLibraryThatDoesNotFitIsRefusedOnce() {
        Outcome outcome = srun("pmi2", Job.of("heat").options("--mpi", "openmpi"));

        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err())
                .containsOnlyOnce("backplane: ")
                .contains("Open MPI 4", "does not belong to Slurm's srun", "--mpi=pmix");
    }

    @Test
    void anExceptionEndsTheStep() {
        Outcome outcome = srun("pmix", Job.of("end", "throw", 1));

        assertThat(outcome.status()).isNotZero();
        assertThat(outcome.err()).containsOnlyOnce("backplane: ").contains("rank 1 failed", "on purpose");
        assertThat(outcome.lines()).contains("hook 0", "hook 1");
    }

    @Test
    void aStepOfOneTaskIsAPlaceToStartAJobFrom() {
        Outcome outcome = cluster.run(Job.of("describe").command().under("srun", "--ntasks=1"));

        assertThat(outcome.assertSuccess().out()).startsWith("openmpi: ");
    }

    private Outcome srun(String pmi, Job job) {
        return cluster.run(job.command().under("srun", "--nodes=2", "--mpi=" + pmi));
    }
}
