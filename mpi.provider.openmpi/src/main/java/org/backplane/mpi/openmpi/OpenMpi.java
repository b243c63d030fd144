package org.backplane.mpi.openmpi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.ffi.NativeLibrary;
import org.backplane.mpi.Feature;
import org.backplane.mpi.libmpi.Abi;
import org.backplane.mpi.libmpi.Quirk;
import org.backplane.mpi.libmpi.Release;
import org.backplane.mpi.libmpi.Vendor;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.LaunchedRank;

/** What is particular to Open MPI 4 and 5. */
final class OpenMpi implements Vendor {
    private static final Pattern VERSION = Pattern.compile("Open MPI v([45]\\.\\d+\\.\\d+)");

    @Override
    public String name() {
        return "openmpi";
    }

    @Override
    public String title() {
        return "Open MPI";
    }

    @Override
    public int ranking() {
        return 300;
    }

    @Override
    public Abi abi() {
        return OpenMpiAbi.TABLE;
    }

    @Override
    public List<String> libraryNames() {
        return List.of("libmpi.so.40");
    }

    @Override
    public List<String> launcherNames() {
        return List.of("mpirun.openmpi", "mpirun");
    }

    @Override
    public List<String> usualPrefixes() {
        return List.of("/usr/lib64/openmpi", "/usr/local", "/opt/openmpi");
    }

    @Override
    public String remedy() {
        return "install Open MPI 4 or 5 (apt install openmpi-bin, dnf install openmpi, or conda-forge's openmpi),"
                + " or name its folder with --mpi";
    }

    @Override
    public Optional<Release> recognise(String answer) {
        return Release.read(title(), VERSION, answer);
    }

    /** Open MPI needs PMIx. Under {@code srun}, version 4 may have been built for Slurm's own PMI instead. */
    @Override
    public boolean joins(LaunchedRank launched, Map<String, String> environment, Path library) {
        return launched.launcher() == LaunchedRank.Launcher.OPEN_MPI
                || environment.containsKey("PMIX_RANK")
                || (launched.launcher() == LaunchedRank.Launcher.SLURM
                        && (environment.containsKey("OMPI_MCA_pmix")
                                || Stream.of("openmpi/mca_pmix_s1.so", "openmpi/mca_pmix_s2.so")
                                        .map(library::resolveSibling)
                                        .anyMatch(Files::exists)));
    }

    @Override
    public Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(Map.of(
                // With RDMA, the ob1 layer of 4.1.4 and 5.0.11 writes the whole of a message that is too long for its
                // receive buffer, over whatever lies behind it. Without, it truncates. UCX and libfabric are
                // unaffected.
                "OMPI_MCA_pml_ob1_max_rdma_per_request", "0",
                // A long message then goes in pieces. With the default of 3 under way, 1 MiB takes twice as long.
                "OMPI_MCA_pml_ob1_send_pipeline_depth", "32",
                // In 4.1.4, lockedfile overflows a buffer when a long path is opened. The core has its own shared
                // pointer.
                "OMPI_MCA_sharedfp", "sm",
                // Open MPI would handle SIGSEGV, which the JVM needs.
                "OMPI_MCA_opal_signal", "",
                // The default lets a rank attach only 64 spans to a dynamic window.
                "OMPI_MCA_osc_rdma_max_attach", "4096"));
        if (System.getenv("SLURM_STEP_ID") != null
                && LaunchedRank.of(System.getenv()).isEmpty()) {
            // In an interactive shell from srun, version 4 would look for a job to join, and abort.
            environment.put("OMPI_MCA_schizo", "^slurm");
        }
        ownFolder().ifPresent(folder -> environment.put("OMPI_MCA_osc_rdma_backing_directory", folder.toString()));
        return environment;
    }

    @Override
    public Set<Quirk> quirks(Release release) {
        return release.version().getMajor() >= 5
                ? Set.of(
                        Quirk.OVERLOOKS_GAPS,
                        Quirk.SIGNS_ATOMICS,
                        Quirk.HIDES_TRUNCATION_TO_SELF,
                        Quirk.IGNORES_REMOTE_ORDER,
                        Quirk.LOSES_WRITE_ERRORS,
                        Quirk.INHERITS_TOPOLOGY,
                        Quirk.SKIPS_EMPTY_CALLS,
                        Quirk.SWAPS_BLOCKS_WRONGLY)
                : Set.of(
                        Quirk.OVERLOOKS_GAPS,
                        Quirk.SIGNS_ATOMICS,
                        Quirk.BOTCHES_ATOMICS,
                        Quirk.REFUSES_LONE_WINDOW,
                        Quirk.HIDES_TRUNCATION_TO_SELF,
                        Quirk.IGNORES_REMOTE_ORDER,
                        Quirk.CONFUSES_GRAPH_TAGS,
                        Quirk.LOSES_WRITE_ERRORS,
                        Quirk.SKIPS_EMPTY_CALLS,
                        Quirk.SWAPS_BLOCKS_WRONGLY);
    }

    /** Shared memory does not reach another job, and a spawn with no other way fails the job or hangs. */
    @Override
    public Set<Feature> dynamics(Release release, Map<String, String> environment) {
        boolean confined = environment.getOrDefault("OMPI_MCA_pml", "").equals("ob1")
                && environment.getOrDefault("OMPI_MCA_btl", "").matches("((self|sm|vader),?)+");
        return confined ? Set.of() : usualDynamics();
    }

    @Override
    public Set<Feature> usualDynamics() {
        return Set.of(Feature.SPAWN, Feature.PORTS);
    }

    @Override
    public Pattern portNames() {
        return Pattern.compile("[\\w@.-]+\\.\\d+:\\d+");
    }

    @Override
    public OptionalLong completedSend(NativeLibrary library) {
        return library.find("ompi_request_empty");
    }

    @Override
    public JobStarter starter(Path launcher, Release release) {
        return new OpenMpiJobStarter(launcher, release.version().getMajor());
    }

    /**
     * Version 4 names a window's file after its communicator's number, which disjoint communicators share, so each
     * process needs a folder of its own. This one goes with the job's, when {@code mpirun} ends.
     */
    private static Optional<Path> ownFolder() {
        String job = System.getenv("OMPI_MCA_orte_jobfam_session_dir");
        try {
            return job == null
                    ? Optional.empty()
                    : Optional.of(Files.createDirectories(
                            Path.of(job, "windows." + ProcessHandle.current().pid())));
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
