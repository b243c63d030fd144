package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.backplane.mpi.Feature;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.LaunchedRank;
import org.osgi.annotation.versioning.ConsumerType;

/** What holds for MPICH under either of its ABIs, and by default for the libraries that derive from it. */
@ConsumerType
public abstract class HydraVendor implements Vendor {
    /** Ranks on one host use shared memory, but the library still opens whichever network layer it was built with. */
    static final Map<String, String> ON_ONE_HOST = Map.of(
            "UCX_TLS",
            "self,sm",
            "FI_TCP_IFACE",
            "lo",
            "FI_SOCKETS_IFACE",
            "lo",
            "MPIR_CVAR_NEMESIS_TCP_NETWORK_IFACE",
            "lo");

    private static final String MPICH = "MPICH";
    private static final Pattern VERSION = Pattern.compile("MPICH Version:\\s+((?:[4-9]|\\d\\d)\\.\\d+(?:\\.\\d+)?)");

    protected HydraVendor() {}

    /** The variables that keep the library off the network when it joins a job whose ranks are all on one host. */
    protected Map<String, String> onOneHost() {
        return ON_ONE_HOST;
    }

    @Override
    public List<String> launcherNames() {
        return List.of("mpiexec.hydra", "mpirun", "mpiexec");
    }

    @Override
    public List<String> usualPrefixes() {
        return List.of("/usr/lib64/mpich", "/usr/local", "/opt/mpich");
    }

    @Override
    public Optional<Release> recognise(String answer) {
        return Release.read(MPICH, VERSION, answer);
    }

    /** Under Open MPI's launcher, MPICH 4 makes each process a job of its own, and MPICH 5 aborts. */
    @Override
    public boolean joins(LaunchedRank launched, Map<String, String> environment, Path library) {
        return launched.launcher() != LaunchedRank.Launcher.OPEN_MPI;
    }

    /** Through its datatype engine, MPICH 4.0.2 takes the minimum and maximum of unsigned numbers as if signed. */
    @Override
    public Map<String, String> environment() {
        return Map.of("MPIR_CVAR_ENABLE_YAKSA_REDUCTION", "0");
    }

    @Override
    public Set<Quirk> quirks(Release release) {
        return release.version().getMajor() >= 5
                ? Set.of(
                        Quirk.BORROWS_COMMUNICATOR,
                        Quirk.BREAKS_WHEN_SPLIT,
                        Quirk.COUNTS_POSTS,
                        Quirk.CRASHES_WHEN_FULL,
                        Quirk.MIXES_LONE_TRAFFIC,
                        Quirk.CUTS_PAIRS,
                        Quirk.KEEPS_SEGMENT_NAME,
                        Quirk.WANTS_WINDOWS_FREED,
                        Quirk.WANTS_UNUSED_BUFFER)
                : Set.of(
                        Quirk.BREAKS_WHEN_SPLIT,
                        Quirk.COUNTS_POSTS,
                        Quirk.CRASHES_WHEN_FULL,
                        Quirk.MIXES_LONE_TRAFFIC,
                        Quirk.CUTS_PAIRS,
                        Quirk.BORROWS_COMMUNICATOR,
                        Quirk.CRASHES_IN_PLACE,
                        Quirk.IGNORES_LONE_OFFSET,
                        Quirk.READS_COLON_AS_PREFIX,
                        Quirk.MISCOUNTS_NEIGHBOURS,
                        Quirk.PREPARES_WRONGLY,
                        Quirk.REVERSES_NEIGHBOURS,
                        Quirk.MISPLACES_WINDOW,
                        Quirk.SLEEPS_WHEN_ALONE,
                        Quirk.WANTS_WINDOWS_FREED,
                        Quirk.WANTS_UNUSED_BUFFER);
    }

    /** MPICH 4.0.2 has neither with UCX, which is what distributions build it for. */
    @Override
    public Set<Feature> dynamics(Release release, Map<String, String> environment) {
        return release.version().getMajor() >= 5 ? Set.of(Feature.SPAWN, Feature.PORTS) : Set.of();
    }

    @Override
    public Pattern portNames() {
        return Pattern.compile("tag#\\d{1,9}\\$(\\w+#[^\\s$#\\x00]+\\$)+");
    }

    @Override
    public JobStarter starter(Path launcher, Release release) {
        return new HydraJobStarter(launcher, (job, launch) -> {
            if (job.bind()) {
                launch.add("-bind-to", "core");
            }
        });
    }
}
