package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.backplane.mpi.spi.LaunchedRank;

/** This process's place in a job that a launcher has started. */
record Place(LaunchedRank launched) {
    private static final List<String> LOCAL_RANK =
            List.of("OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID");

    /** What the environment says. */
    static Optional<Place> inEnvironment() {
        return LaunchedRank.of(System.getenv()).map(Place::new);
    }

    /** Empty also if the environment is only inherited, from a rank that runs this command as a child. */
    static Optional<Place> here() {
        return inEnvironment()
                .filter(place -> ancestors().takeWhile(place::isHeldBy).noneMatch(Place::hasLoadedMpi));
    }

    int rank() {
        return launched.rank();
    }

    int size() {
        return launched.size();
    }

    boolean isFirstOnHost() {
        return rank() == 0 || isFirstOnHost(System.getenv());
    }

    /** The process of this job's first rank on this host, unless it has ended. */
    Optional<ProcessHandle> firstOnHost() {
        return ancestors()
                .dropWhile(this::isHeldBy)
                .limit(1)
                .flatMap(ProcessHandle::children)
                .filter(sibling -> isFirstOnHost(environment(sibling)))
                .findFirst();
    }

    private static boolean isFirstOnHost(Map<String, String> environment) {
        return LOCAL_RANK.stream()
                .map(environment::get)
                .filter(Objects::nonNull)
                .limit(1)
                .anyMatch("0"::equals);
    }

    private boolean isHeldBy(ProcessHandle process) {
        return LaunchedRank.of(environment(process)).equals(Optional.of(launched));
    }

    private static boolean hasLoadedMpi(ProcessHandle process) {
        return read(process, "maps").contains("/libmpi");
    }

    private static Stream<ProcessHandle> ancestors() {
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        each -> each.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream);
    }

    static Map<String, String> environment(ProcessHandle process) {
        return Arrays.stream(read(process, "environ").split("\0"))
                .map(variable -> variable.split("=", 2))
                .filter(variable -> variable.length == 2)
                .collect(toMap(variable -> variable[0], variable -> variable[1], (first, second) -> first));
    }

    static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), file), ISO_8859_1);
        } catch (IOException goneOrForeign) {
            return "";
        }
    }
}
