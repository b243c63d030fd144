package org.backplane.gpu.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A rank's place among the ranks on its host. Launchers tell it through the environment, so MPI is not needed. */
final class HostRank {
    /** Open MPI's, MPICH's and Slurm's, innermost first: {@code mpirun} may itself run under Slurm. */
    private static final List<String> VARIABLES =
            List.of("OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID");

    private HostRank() {}

    /** The rank, or 0 outside a job. A property, if there is one, comes first. */
    static int of(@Nullable String property, Map<String, String> environment) {
        List<String> told = new ArrayList<>();
        told.add(Objects.requireNonNullElse(property, ""));
        VARIABLES.forEach(variable -> told.add(environment.getOrDefault(variable, "")));
        return told.stream()
                .map(String::strip)
                .filter(rank -> rank.matches("\\d{1,9}"))
                .mapToInt(Integer::parseInt)
                .findFirst()
                .orElse(0);
    }
}
