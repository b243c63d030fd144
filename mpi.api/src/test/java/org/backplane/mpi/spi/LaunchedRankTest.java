package org.backplane.mpi.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.backplane.mpi.spi.LaunchedRank.Launcher;
import org.junit.jupiter.api.Test;

class LaunchedRankTest {
    @Test
    void prefersTheInnermostLauncher() {
        Map<String, String> environment = new HashMap<>(Map.of("SLURM_PROCID", "1", "SLURM_STEP_NUM_TASKS", "2"));
        assertThat(LaunchedRank.of(environment)).contains(new LaunchedRank(Launcher.SLURM, 1, 2));
        environment.putAll(Map.of("PMI_RANK", "3", "PMI_SIZE", "4"));
        assertThat(LaunchedRank.of(environment)).contains(new LaunchedRank(Launcher.PMI, 3, 4));
        environment.putAll(Map.of("OMPI_COMM_WORLD_RANK", "5", "OMPI_COMM_WORLD_SIZE", "6"));
        assertThat(LaunchedRank.of(environment)).contains(new LaunchedRank(Launcher.OPEN_MPI, 5, 6));
    }

    @Test
    void aBatchScriptIsNoRank() {
        assertThat(LaunchedRank.of(Map.of())).isEmpty();
        assertThat(LaunchedRank.of(Map.of("SLURM_PROCID", "0", "SLURM_NTASKS", "8")))
                .isEmpty();
    }

    @Test
    void anInteractiveShellIsNoRank() {
        assertThat(LaunchedRank.of(Map.of("SLURM_PROCID", "0", "SLURM_STEP_NUM_TASKS", "1")))
                .isEmpty();
    }

    @Test
    void tellsSlurmsPmiFromHydraInAStep() {
        Map<String, String> environment = new HashMap<>(Map.of("PMI_RANK", "3", "PMI_SIZE", "4", "SLURM_STEP_ID", "0"));
        assertThat(LaunchedRank.of(environment)).contains(new LaunchedRank(Launcher.SLURM, 3, 4));
        environment.put("MPI_LOCALNRANKS", "2");
        assertThat(LaunchedRank.of(environment)).contains(new LaunchedRank(Launcher.PMI, 3, 4));
    }

    @Test
    void ignoresValuesThatAreNotRanks() {
        for (String rank : List.of("", "-1", "one", " 1", "99999999999")) {
            assertThat(LaunchedRank.of(Map.of("PMI_RANK", rank, "PMI_SIZE", "4")))
                    .isEmpty();
        }
    }
}
