package org.backplane.mpi.libmpi;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;
import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.spi.LaunchedRank;
import org.osgi.framework.Version;

/** One search for a vendor's library, which remembers each place that it has tried and why that would not do. */
final class Discovery {
    /** The longest {@code MPI_MAX_LIBRARY_VERSION_STRING} of any vendor, since the library may be another's. */
    static final int LONGEST_VERSION = 8192;

    private static final List<String> LIBRARY_FOLDERS =
            List.of("lib", "lib64", "lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu");

    private final Vendor vendor;
    private final HostAccess access;
    private final Map<String, String> environment;
    private final Set<Path> seen = new HashSet<>();
    private final List<String> tried = new ArrayList<>();

    Discovery(Vendor vendor, HostAccess access, Map<String, String> environment) {
        this.vendor = vendor;
        this.access = access;
        this.environment = environment;
    }

    /** Looks in one installation's folder, and nowhere else. */
    Optional<Installation> in(Path prefix) {
        return first(libraryFolders(prefix));
    }

    /**
     * Looks beside the launcher that started this process, on {@code LD_LIBRARY_PATH}, beside a launcher on the
     * {@code PATH}, where the system's loader does, and in the vendor's usual places.
     */
    Optional<Installation> anywhere() {
        return first(besideOwnLauncher())
                .or(() -> first(folders("LD_LIBRARY_PATH")))
                .or(() -> first(folders("PATH").flatMap(this::launchersIn).flatMap(this::beside)))
                .or(() -> vendor.libraryNames().stream()
                        .flatMap(name -> load(name).stream())
                        .findFirst())
                .or(() -> first(vendor.usualPrefixes().stream().map(Path::of).flatMap(this::libraryFolders)));
    }

    /** A line for each place that was tried in vain. */
    List<String> tried() {
        return List.copyOf(tried);
    }

    private Optional<Installation> first(Stream<Path> folders) {
        for (Path folder : folders.filter(seen::add).toList()) {
            for (String name : vendor.libraryNames()) {
                Path file = folder.resolve(name).toAbsolutePath();
                if (!Files.exists(file)) {
                    tried.add(file + ": no such file");
                    continue;
                }
                Optional<Installation> found = load(file.toString());
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Installation> load(String file) {
        try (Arguments arguments = new Arguments(access, Long.BYTES)) {
            NativeLibrary library = access.ffi().open(file);
            long text = arguments.room(LONGEST_VERSION + 1);
            library.bind(Functions.class, vendor.abi().handleBytes())
                    .MPI_Get_library_version(text, arguments.room(Integer.BYTES));
            String answer = access.ffi().string(text);
            Optional<Version> version = vendor.recognise(answer);
            if (version.isEmpty()) {
                tried.add(file + ": not a supported version of " + vendor.title() + "; it answers \""
                        + answer.lines().findFirst().orElse("").strip() + "\"");
            }
            return version.map(known -> new Installation(library, known, launcherOf(library)));
        } catch (FfiException e) {
            tried.add(file + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    private Stream<Path> besideOwnLauncher() {
        if (LaunchedRank.of(environment)
                .filter(launched -> vendor.joins(launched, environment))
                .isEmpty()) {
            return Stream.empty();
        }
        // The launcher's daemon lies in the folder that has the launcher.
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        process -> process.flatMap(ProcessHandle::parent))
                .flatMap(process -> process.flatMap(known -> known.info().command()).stream())
                .map(command -> Path.of(command).resolveSibling(""))
                .flatMap(this::launchersIn)
                .flatMap(this::beside);
    }

    private Optional<Path> launcherOf(NativeLibrary library) {
        return Stream.iterate(real(library.path()).getParent(), folder -> folder != null, Path::getParent)
                .limit(4)
                .filter(prefix -> libraryFolders(prefix).anyMatch(real(library.path())::startsWith))
                .flatMap(prefix -> launchersIn(prefix.resolve("bin")))
                .findFirst();
    }

    private Stream<Path> launchersIn(Path folder) {
        return vendor.launcherNames().stream().map(folder::resolve).filter(Files::isExecutable);
    }

    private Stream<Path> beside(Path launcher) {
        return libraryFolders(real(launcher).resolveSibling("..").normalize());
    }

    private Stream<Path> libraryFolders(Path prefix) {
        return LIBRARY_FOLDERS.stream().map(prefix::resolve);
    }

    private Stream<Path> folders(String variable) {
        return Stream.of(environment.getOrDefault(variable, "").split(File.pathSeparator, -1))
                .filter(entry -> !entry.isEmpty())
                .map(Path::of);
    }

    private static Path real(Path existing) {
        try {
            return existing.toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
