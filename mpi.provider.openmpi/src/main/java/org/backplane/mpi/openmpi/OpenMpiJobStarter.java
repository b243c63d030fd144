package org.backplane.mpi.openmpi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.backplane.mpi.libmpi.Launch;
import org.backplane.mpi.spi.JobStarter;

/** Starts a job with {@code mpirun}. Settings go into the environment, and only where the user has made none. */
record OpenMpiJobStarter(Path mpirun, int majorVersion) implements JobStarter {
    @Override
    public ProcessBuilder command(Job job) {
        Launch launch = new Launch(mpirun.toString(), "--allow-run-as-root", "-n", Integer.toString(job.ranks()));
        if (job.bind()) {
            launch.add("--bind-to", "core:overload-allowed");
        }
        launch.addHostfile("--hostfile", job, "^([^\\s:]+):(\\d+)$", "$1 slots=$2");
        launch.addOptions(
                job.options(),
                "H|host|(default-)?hostfile|machinefile",
                "(tag|timestamp)-output|output(-.*)?|merge-stderr-to-stdout|xml(-file)?|xterm");
        launch.addRank(Launch.FORGET_LAUNCHERS_FOLDER + "exec \"$@\"", "rank", job.command());
        configure(job, launch);
        return launch.builder();
    }

    /** Whenever it ends by itself, {@code mpirun} removes its session's folder. */
    @Override
    public boolean wasKilled(Job job) {
        String[] names = job.scratch().toFile().list((folder, name) -> name.matches("(ompi|prte).*"));
        return names != null && names.length > 0;
    }

    /** Only {@code mpirun} would remove the files of a rank that has not finalised, and it may be killed too. */
    private static void keepSegmentsIn(Path folder, Launch launch, boolean prrte) {
        for (String component : prrte ? List.of("btl_sm", "osc_sm", "osc_rdma") : List.of("btl_vader", "osc_sm")) {
            launch.setDefault(folder.toString(), "OMPI_MCA_" + component + "_backing_directory");
        }
    }

    private void configure(Job job, Launch launch) {
        boolean prrte = majorVersion >= 5;
        if (prrte) {
            // Its usual mapping, by core, would fill a host's cores whatever the hostfile's slots are.
            launch.setDefault(
                    job.hostfile().isEmpty() ? ":oversubscribe" : "slot:oversubscribe",
                    "PRTE_MCA_rmaps_default_mapping_policy",
                    "OMPI_MCA_rmaps_base_mapping_policy",
                    "OMPI_MCA_rmaps_default_mapping_policy");
        } else {
            launch.setDefault("1", "OMPI_MCA_rmaps_base_oversubscribe", "OMPI_MCA_rmaps_base_no_oversubscribe");
        }
        // A JVM that is bound to one core sizes its collector and its compiler for one.
        if (!job.bind()) {
            String old = "OMPI_MCA_hwloc_base_binding_policy";
            launch.setDefault("none", prrte ? "PRTE_MCA_hwloc_default_binding_policy" : old, old);
        }
        if (job.hostfile().isEmpty()) {
            keepOnHost(launch, prrte, job.dynamic());
            job.sharedMemory().ifPresent(folder -> keepSegmentsIn(folder, launch, prrte));
        }
        // Only this host has the job's folder, and mpirun leaves its files if it must be killed.
        String runtime = prrte ? "PRTE_MCA_prte_" : "OMPI_MCA_orte_";
        launch.setDefault(
                job.scratch().toString(),
                runtime + (job.hostfile().isEmpty() ? "tmpdir_base" : "local_tmpdir_base"),
                runtime + "tmpdir_base",
                runtime + "local_tmpdir_base",
                runtime + "remote_tmpdir_base");
    }

    private static void keepOnHost(Launch launch, boolean prrte, boolean dynamic) {
        Map<String, String> environment = launch.environment();
        // Inside a batch allocation mpirun would spread the ranks over its hosts.
        launch.setDefault("^slurm,pbs,tm,lsf,gridengine", prrte ? "PRTE_MCA_ras" : "OMPI_MCA_ras");
        // This also spares each rank the search for network adapters. Only another job needs TCP, for which Open MPI
        // listens on every interface.
        if (Stream.of("pml", "btl", "mtl").noneMatch(layer -> environment.containsKey("OMPI_MCA_" + layer))) {
            environment.put("OMPI_MCA_pml", "ob1");
            environment.put("OMPI_MCA_btl", (prrte ? "self,sm" : "self,vader") + (dynamic ? ",tcp" : ""));
            launch.setDefault("sm,rdma", "OMPI_MCA_osc");
        }
        launch.setDefault("lo", "OMPI_MCA_btl_tcp_if_include", "OMPI_MCA_btl_tcp_if_exclude");
        // Open MPI 5 refuses loopback for its daemons' traffic, of which one host has none.
        if (!prrte) {
            launch.setDefault("lo", "OMPI_MCA_oob_tcp_if_include", "OMPI_MCA_oob_tcp_if_exclude");
        }
    }
}
