package org.backplane.mpi.libmpi;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.mpi.spi.LaunchedRank;

/** Where a vendor's library may be, in the order in which to try. It looks at files, and loads none. */
final class Places {
    /** How far one step of nearness moves a provider's ranking, which is more than vendors differ by. */
    private static final int STEP = 1000;

    // Nearness: how plainly the user has asked for a place. Folders on the PATH lie between the last two.
    private static final int SYSTEM = 0;
    private static final int LIBRARY_PATH = 1;
    private static final int OWN_LAUNCHER = 1000;

    private static final Path SYSTEM_PREFIX = Path.of("/usr");

    private static final List<String> LIBRARY_FOLDERS =
            List.of("lib", "lib64", "lib/" + System.getProperty("os.arch").replace("amd64", "x86_64") + "-linux-gnu");

    /** The programs that start ranks: the launchers, and their daemons, which are installed beside them. */
    private static final Pattern STARTS_RANKS = Pattern.compile("(mpirun|mpiexec|hydra_|orte|prte).*");

    private final Vendor vendor;
    private final Map<String, String> environment;
    private final Optional<LaunchedRank> launched;

    /** Each file, or bare name for the system's loader, with its nearness. */
    private final Map<Path, Integer> files = new LinkedHashMap<>();

    private Places(Vendor vendor, Map<String, String> environment) {
        this.vendor = vendor;
        this.environment = environment;
        this.launched = LaunchedRank.of(environment);
    }

    /** One installation's folder, and nowhere else. */
    static Places in(Path prefix, Vendor vendor, Map<String, String> environment) {
        Places places = new Places(vendor, environment);
        places.add(libraryFolders(prefix), SYSTEM);
        return places;
    }

    /**
     * Beside the launcher that started this process, beside a launcher on the {@code PATH}, on {@code LD_LIBRARY_PATH},
     * and only then where the system keeps its own.
     */
    static Places anywhere(Vendor vendor, Map<String, String> environment) {
        Places places = new Places(vendor, environment);
        if (places.launched.isPresent()) {
            places.add(ownLaunchersFolder().stream().flatMap(places::besideLaunchersIn), OWN_LAUNCHER);
            places.files.keySet().removeIf(file -> !places.joins(file));
        }
        int nearness = OWN_LAUNCHER;
        List<Path> besideLaunchers = new ArrayList<>();
        for (Path entry : places.folders("PATH").toList()) {
            nearness = Math.max(nearness - 1, LIBRARY_PATH + 1);
            List<Path> beside = places.besideLaunchersIn(entry).toList();
            places.add(beside.stream().filter(Places::isUsers), nearness);
            besideLaunchers.addAll(beside);
        }
        places.add(places.folders("LD_LIBRARY_PATH").filter(Places::isUsers), LIBRARY_PATH);
        places.add(besideLaunchers.stream(), SYSTEM);
        vendor.libraryNames().forEach(name -> places.files.put(Path.of(name), SYSTEM));
        places.add(vendor.usualPrefixes().stream().map(Path::of).flatMap(Places::libraryFolders), SYSTEM);
        return places;
    }

    /** The files to try. One that is not absolute is a name for the system's loader. */
    List<Path> files() {
        return List.copyOf(files.keySet());
    }

    /** The service ranking of a provider on one of the files. A vendor that can join the job beats all that cannot. */
    int ranking(Path file) {
        return vendor.ranking() + STEP * (files.getOrDefault(file, SYSTEM) + (joins(file) ? OWN_LAUNCHER + 1 : 0));
    }

    /** The ranking if the first file that exists turns out to work. */
    int expectedRanking() {
        return ranking(files().stream()
                .filter(file -> !file.isAbsolute() || Files.exists(file))
                .findFirst()
                .orElse(Path.of("")));
    }

    /** The launcher of the installation that a library belongs to. */
    Optional<Path> launcherOf(Path library) {
        Path file = real(library);
        return Stream.iterate(file.getParent(), folder -> folder != null, Path::getParent)
                .limit(4)
                .filter(prefix -> libraryFolders(prefix).anyMatch(file::startsWith))
                .flatMap(prefix -> launchersIn(prefix.resolve("bin")))
                .findFirst();
    }

    private boolean joins(Path file) {
        return launched.isPresent() && vendor.joins(launched.get(), environment, file);
    }

    private void add(Stream<Path> folders, int nearness) {
        folders.forEach(folder -> vendor.libraryNames()
                .forEach(name -> files.putIfAbsent(folder.resolve(name).toAbsolutePath(), nearness)));
    }

    private static Optional<Path> ownLaunchersFolder() {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        process -> process.flatMap(ProcessHandle::parent))
                .flatMap(process -> process.flatMap(known -> known.info().command()).stream())
                .map(Path::of)
                .filter(program -> STARTS_RANKS
                        .matcher(String.valueOf(program.getFileName()))
                        .matches())
                .map(program -> program.resolveSibling(""))
                .findFirst();
    }

    private Stream<Path> launchersIn(Path folder) {
        // Debian's mpirun is whichever vendor's is installed.
        return vendor.launcherNames().stream()
                .map(folder::resolve)
                .filter(Files::isExecutable)
                .filter(file ->
                        vendor instanceof HydraVendor || !real(file).toString().endsWith(".hydra"));
    }

    private Stream<Path> besideLaunchersIn(Path folder) {
        return launchersIn(folder)
                .flatMap(launcher ->
                        libraryFolders(real(launcher).resolveSibling("..").normalize()));
    }

    private static Stream<Path> libraryFolders(Path prefix) {
        return LIBRARY_FOLDERS.stream().map(prefix::resolve);
    }

    /** Whether a folder of libraries is other than the system's own. */
    private static boolean isUsers(Path folder) {
        return libraryFolders(SYSTEM_PREFIX).noneMatch((Files.exists(folder) ? real(folder) : folder)::equals);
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
