package org.backplane.mpi.spi;

import java.util.Map;
import java.util.Optional;

/**
 * What a launcher has told a process about its place in a job. It is known before MPI starts, so it can show that the
 * launcher and the library do not belong together.
 */
public record LaunchedRank(Launcher launcher, int rank, int size) {
    /**
     * Reads an environment. It is empty if no launcher has started the process, and in a Slurm step of one task that
     * offers MPI nothing, such as an interactive shell.
     */
    public static Optional<LaunchedRank> of(Map<String, String> environment) {
        for (Launcher launcher : Launcher.values()) {
            String rank = environment.getOrDefault(launcher.rankVariable, "");
            String size = environment.getOrDefault(launcher.sizeVariable, "");
            if (rank.matches("\\d{1,9}") && size.matches("\\d{1,9}")) {
                Launcher actual = launcher == Launcher.PMI && isSlurmsPmi(environment) ? Launcher.SLURM : launcher;
                return launcher == Launcher.SLURM && size.equals("1") && !environment.containsKey("PMIX_RANK")
                        ? Optional.empty()
                        : Optional.of(new LaunchedRank(actual, Integer.parseInt(rank), Integer.parseInt(size)));
            }
        }
        return Optional.empty();
    }

    /** Hydra in an allocation also runs in a step, but counts the ranks of each host. */
    private static boolean isSlurmsPmi(Map<String, String> environment) {
        return environment.containsKey("SLURM_STEP_ID") && !environment.containsKey("MPI_LOCALNRANKS");
    }

    /** The launchers, innermost first: {@code mpirun} may itself run under Slurm. */
    public enum Launcher {
        OPEN_MPI("Open MPI's mpirun", "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
        PMI("a PMI launcher, such as MPICH's mpiexec", "PMI_RANK", "PMI_SIZE"),
        SLURM("Slurm's srun", "SLURM_PROCID", "SLURM_STEP_NUM_TASKS");

        private final String title;
        private final String rankVariable;
        private final String sizeVariable;

        Launcher(String title, String rankVariable, String sizeVariable) {
            this.title = title;
            this.rankVariable = rankVariable;
            this.sizeVariable = sizeVariable;
        }

        @Override
        public String toString() {
            return title;
        }
    }
}
