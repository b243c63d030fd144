package org.backplane.mpi.libmpi;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;
import org.backplane.memory.host.HostAccess;

/** One search for a vendor's library, which remembers each place that it has tried and why that would not do. */
final class Discovery {
    /** The longest {@code MPI_MAX_LIBRARY_VERSION_STRING} of any vendor, since the library may be another's. */
    static final int LONGEST_VERSION = 8192;

    private static final String MISSING = ": no such file";

    private final Vendor vendor;
    private final HostAccess access;
    private final Places places;
    private final List<String> tried = new ArrayList<>();

    Discovery(Vendor vendor, HostAccess access, Places places) {
        this.vendor = vendor;
        this.access = access;
        this.places = places;
    }

    /** Loads one file after another, until one answers as the vendor's. */
    Optional<Installation> find() {
        for (Path file : places.files()) {
            if (file.isAbsolute() && !Files.exists(file)) {
                tried.add(file + MISSING);
                continue;
            }
            Optional<Installation> found = load(file);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** A line for each place that was tried in vain. */
    List<String> tried() {
        return List.copyOf(tried);
    }

    /** What was wrong with the files that are there, each in brackets. */
    String faults() {
        return tried.stream()
                .filter(line -> !line.endsWith(MISSING))
                .map(line -> " (" + line + ")")
                .collect(Collectors.joining());
    }

    private Optional<Installation> load(Path file) {
        try (Arguments arguments = new Arguments(access, Long.BYTES)) {
            // Every library calls itself by the same PMPI names, and Open MPI makes its own global when it starts.
            NativeLibrary library = access.ffi().openApart(file.toString(), "PMPI_Init");
            EnvironmentFunctions c =
                    library.bind(EnvironmentFunctions.class, vendor.abi().handleBytes());
            long text = arguments.room(LONGEST_VERSION + 1);
            c.MPI_Get_library_version(text, arguments.room(Integer.BYTES));
            String answer = access.ffi().string(text);
            boolean standard = hasStandardAbi(library, c, arguments);
            Optional<Release> release =
                    standard == vendor.abi().isStandard() ? vendor.recognise(answer) : Optional.empty();
            if (release.isEmpty()) {
                tried.add(file + ": not a supported version of " + vendor.title() + "; it answers \""
                        + answer.lines().findFirst().orElse("").strip().replaceAll("\\s+", " ") + "\", with "
                        + (standard ? "the standard ABI" : "an ABI of its own"));
            }
            return release.map(
                    known -> new Installation(library, known, places.launcherOf(library.path()), places.ranking(file)));
        } catch (FfiException e) {
            tried.add(file + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    /** A library with an ABI of its own may have the function too, and then answers -1. */
    private static boolean hasStandardAbi(NativeLibrary library, EnvironmentFunctions c, Arguments arguments) {
        long major = arguments.ints(0);
        return library.find("MPI_Abi_get_version").isPresent()
                && c.MPI_Abi_get_version(major, arguments.ints(0)) == 0
                && arguments.intAt(major) == 1;
    }
}
