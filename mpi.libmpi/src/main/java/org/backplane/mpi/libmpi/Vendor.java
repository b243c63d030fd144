package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import org.backplane.ffi.NativeLibrary;
import org.backplane.mpi.Feature;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.LaunchedRank;
import org.osgi.annotation.versioning.ConsumerType;

/** A family of MPI libraries that share an ABI: how to find one, how to start it, and what is odd about it. */
@ConsumerType
public interface Vendor {
    /** The name by which users select the provider, such as {@code openmpi}. */
    String name();

    /** The name that people know, such as {@code Open MPI}. */
    String title();

    /** The service ranking, below 1000, which decides among vendors that are found in equally good places. */
    int ranking();

    Abi abi();

    /** The library's versioned file names, which are there even without the vendor's development package. */
    List<String> libraryNames();

    /** The launcher's file names, most specific first. */
    List<String> launcherNames();

    /** The folders in which packages install the vendor, if they are not on the path. */
    List<String> usualPrefixes();

    /** How to install the vendor's library. */
    String remedy();

    /** Reads the answer of {@code MPI_Get_library_version}; empty if it is not that of a supported library. */
    Optional<Release> recognise(String answer);

    /** Whether a process that this launcher started, with this environment, can join its job through this library. */
    boolean joins(LaunchedRank launched, Map<String, String> environment, Path library);

    /** The variables that must be set before the library starts. The user's own values take precedence. */
    default Map<String, String> environment() {
        return Map.of();
    }

    Set<Quirk> quirks(Release release);

    /** Those of {@link Feature#SPAWN} and {@link Feature#PORTS} that work, as against being exported. */
    Set<Feature> dynamics(Release release, Map<String, String> environment);

    /** Those that work in every release, with the usual settings. They are known before the library is loaded. */
    default Set<Feature> usualDynamics() {
        return Set.of();
    }

    /** What the name of a port looks like. Given anything else, a library may wait for ever. */
    Pattern portNames();

    /**
     * The one request that the library gives for every send that has completed at once, and that needs no freeing.
     * Knowing it saves tracking and testing such a send.
     */
    default OptionalLong completedSend(NativeLibrary library) {
        return OptionalLong.empty();
    }

    /** How to start jobs with the launcher that is installed beside a library. */
    JobStarter starter(Path launcher, Release release);
}
