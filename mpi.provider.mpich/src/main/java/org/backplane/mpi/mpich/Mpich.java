package org.backplane.mpi.mpich;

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
import org.backplane.mpi.libmpi.HydraJobStarter;
import org.backplane.mpi.libmpi.HydraVendor;
import org.backplane.mpi.libmpi.Launch;
import org.backplane.mpi.libmpi.Quirk;
import org.backplane.mpi.libmpi.Release;
import org.backplane.mpi.spi.JobStarter;

/** What is particular to MPICH's own ABI, and to Intel MPI, which shares it. */
final class Mpich extends HydraVendor {
    /** A handle that starts with 0x6c is a built-in request, which is never allocated and always complete. */
    private static final long COMPLETED_SEND = 0x6c000001;

    private static final String INTEL = "Intel MPI";
    private static final Pattern INTEL_VERSION =
            Pattern.compile("Intel\\(R\\) MPI Library (202\\d\\.\\d+(?:\\.\\d+)?)");

    @Override
    public String name() {
        return "mpich";
    }

    @Override
    public String title() {
        return "MPICH or Intel MPI";
    }

    @Override
    public int ranking() {
        return 200;
    }

    @Override
    public Abi abi() {
        return MpichAbi.TABLE;
    }

    /** Debian renames the library, so that it can stand beside Open MPI's. */
    @Override
    public List<String> libraryNames() {
        return List.of("libmpi.so.12", "libmpich.so.12");
    }

    @Override
    public List<String> usualPrefixes() {
        return Stream.concat(super.usualPrefixes().stream(), Stream.of("/opt/intel/oneapi/mpi/latest"))
                .toList();
    }

    @Override
    public String remedy() {
        return "install MPICH 4 or newer (apt install mpich, dnf install mpich, or conda-forge's mpich) or Intel MPI"
                + " 2021, or name its folder with --mpi";
    }

    @Override
    public Optional<Release> recognise(String answer) {
        return super.recognise(answer).or(() -> Release.read(INTEL, INTEL_VERSION, answer));
    }

    @Override
    public Set<Quirk> quirks(Release release) {
        return isIntel(release)
                ? Set.of(
                        Quirk.BORROWS_COMMUNICATOR,
                        Quirk.COUNTS_POSTS,
                        Quirk.CRASHES_WHEN_FULL,
                        Quirk.GARBLES_REPLACED_PAIRS,
                        Quirk.BREAKS_WHEN_SPLIT,
                        Quirk.READS_COLON_AS_PREFIX,
                        Quirk.PREPARES_WRONGLY,
                        Quirk.TRUNCATES_SILENTLY,
                        Quirk.WANTS_UNUSED_BUFFER)
                : super.quirks(release);
    }

    /** With shared memory as its only fabric, Intel MPI 2021.17 crashes in both. */
    @Override
    public Set<Feature> dynamics(Release release, Map<String, String> environment) {
        return isIntel(release) && environment.getOrDefault("I_MPI_FABRICS", "").equals("shm")
                ? Set.of()
                : super.dynamics(release, environment);
    }

    @Override
    public OptionalLong completedSend(NativeLibrary library) {
        return OptionalLong.of(COMPLETED_SEND);
    }

    @Override
    public JobStarter starter(Path launcher, Release release) {
        return isIntel(release)
                ? new HydraJobStarter(launcher, Mpich::configureIntel)
                : super.starter(launcher, release);
    }

    private static boolean isIntel(Release release) {
        return release.product().equals(INTEL);
    }

    private static void configureIntel(JobStarter.Job job, Launch launch) {
        // Intel's launcher binds unless it is told not to.
        if (job.bind()) {
            launch.environment().put("I_MPI_PIN", "1");
            launch.setDefault("core", "I_MPI_PIN_DOMAIN", "I_MPI_PIN_PROCESSOR_LIST");
        } else {
            launch.setDefault("0", "I_MPI_PIN", "I_MPI_PIN_DOMAIN", "I_MPI_PIN_PROCESSOR_LIST");
        }
        if (job.hostfile().isEmpty()) {
            launch.setDefault(job.dynamic() ? "shm:ofi" : "shm", "I_MPI_FABRICS");
            job.sharedMemory().ifPresent(folder -> launch.setDefault(folder + "/", "I_MPI_SHM_FILE_PREFIX_4K"));
        }
    }

    @Override
    protected Map<String, String> onOneHost() {
        Map<String, String> variables = new HashMap<>(super.onOneHost());
        variables.put("I_MPI_FABRICS", "shm");
        return variables;
    }
}
