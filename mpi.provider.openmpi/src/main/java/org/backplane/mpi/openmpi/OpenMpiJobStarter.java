package org.backplane.mpi.openmpi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.LaunchedRank;

/** Starts a job with {@code mpirun}. Settings go into the environment, and only where the user has made none. */
record OpenMpiJobStarter(Path mpirun, int majorVersion) implements JobStarter {
    /**
     * {@code mpirun} takes {@code :} and {@code --mca} for its own wherever they stand, and drops empty words. So each
     * word gets a character in front, which this removes. The words are the script's data, never its text.
     */
    private static final String UNWRAP = "for word do shift; set -- \"$@\" \"${word#+}\"; done; exec \"$@\"";

    /** What a launcher tells its ranks. A new job would take it for its own. */
    private static final Pattern OUTER_JOB = Pattern.compile("PMI_.*|(PMIX|PRTE|OMPI)_(?!MCA_|ALLOW_).*"
            + "|OMPI_MCA_(ess|pmix|initial_wdir|num_procs|cpu_type|mpi_oversubscribe|shmem_RUNTIME_QUERY_hint).*"
            + "|OMPI_MCA_orte_(ess|app|num|hnp|local|launch|bound|top|job|tmpdir|precondition).*");

    @Override
    public ProcessBuilder command(Job job) {
        List<String> command = new ArrayList<>(List.of(mpirun.toString(), "--allow-run-as-root"));
        command.addAll(List.of("-n", Integer.toString(job.ranks())));
        if (job.bind()) {
            command.addAll(List.of("--bind-to", "core:overload-allowed"));
        }
        job.hostfile().ifPresent(file -> command.addAll(List.of("--hostfile", file.toString())));
        command.addAll(List.of("/bin/sh", "-c", UNWRAP, "rank"));
        job.command().forEach(word -> command.add("+" + word));
        ProcessBuilder builder = new ProcessBuilder(command);
        configure(job, builder.environment());
        return builder;
    }

    private void configure(Job job, Map<String, String> environment) {
        if (LaunchedRank.of(environment).isPresent()) {
            environment.keySet().removeIf(OUTER_JOB.asMatchPredicate());
        }
        boolean prrte = majorVersion >= 5;
        if (prrte) {
            setDefault(
                    environment,
                    ":oversubscribe",
                    "PRTE_MCA_rmaps_default_mapping_policy",
                    "OMPI_MCA_rmaps_base_mapping_policy",
                    "OMPI_MCA_rmaps_default_mapping_policy");
        } else {
            setDefault(environment, "1", "OMPI_MCA_rmaps_base_oversubscribe", "OMPI_MCA_rmaps_base_no_oversubscribe");
        }
        // A JVM that is bound to one core sizes its collector and its compiler for one.
        if (!job.bind()) {
            String old = "OMPI_MCA_hwloc_base_binding_policy";
            setDefault(environment, "none", prrte ? "PRTE_MCA_hwloc_default_binding_policy" : old, old);
        }
        if (job.hostfile().isEmpty()) {
            keepOnHost(environment, prrte);
            setDefault(
                    environment,
                    job.scratch().toString(),
                    prrte ? "PRTE_MCA_prte_tmpdir_base" : "OMPI_MCA_orte_tmpdir_base");
        }
    }

    private static void keepOnHost(Map<String, String> environment, boolean prrte) {
        // Inside a batch allocation mpirun would spread the ranks over its hosts.
        setDefault(environment, "^slurm,pbs,tm,lsf,gridengine", prrte ? "PRTE_MCA_ras" : "OMPI_MCA_ras");
        // This also spares each rank the search for network adapters.
        if (Stream.of("pml", "btl", "mtl").noneMatch(layer -> environment.containsKey("OMPI_MCA_" + layer))) {
            environment.put("OMPI_MCA_pml", "ob1");
            environment.put("OMPI_MCA_btl", prrte ? "self,sm" : "self,vader");
        }
        setDefault(environment, "lo", "OMPI_MCA_btl_tcp_if_include", "OMPI_MCA_btl_tcp_if_exclude");
        // Open MPI 5 refuses loopback for its daemons' traffic, of which one host has none.
        if (!prrte) {
            setDefault(environment, "lo", "OMPI_MCA_oob_tcp_if_include", "OMPI_MCA_oob_tcp_if_exclude");
        }
    }

    /** Sets a variable, unless the user has set it or one that it would contradict. */
    private static void setDefault(Map<String, String> environment, String value, String name, String... rivals) {
        if (Arrays.stream(rivals).noneMatch(environment::containsKey)) {
            environment.putIfAbsent(name, value);
        }
    }
}
