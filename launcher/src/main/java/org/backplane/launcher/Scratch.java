package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.backplane.mpi.spi.JobStarter;

/** A private temporary folder, which goes when it is closed. */
record Scratch(Path folder) implements AutoCloseable {
    /** Leaves room for a socket's name within the 108 bytes of its address. */
    private static final int LONGEST_PARENT = 60;

    private static final Path SHARED_MEMORY = Path.of("/dev/shm");

    /** With less room no framework starts. */
    private static final long LEAST_BYTES = 1 << 20;

    /** With less, a launcher or a library may fail, and in words that do not say why. */
    private static final long AMPLE_BYTES = 32 << 20;

    static Scratch create() {
        Path parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        return in(parent.toString().getBytes(UTF_8).length > LONGEST_PARENT ? Path.of("/tmp") : parent);
    }

    static Scratch in(Path parent) {
        if (Files.isWritable(parent) && hasLessRoom(parent, LEAST_BYTES)) {
            throw Problem.cannotRun(
                    "the temporary folder " + parent + " is full. Make room, or set TMPDIR to another.");
        }
        try {
            return new Scratch(Files.createTempDirectory(parent, "backplane"));
        } catch (IOException e) {
            throw Problem.cannotRun("cannot make a folder in " + parent + ". Set TMPDIR to a writable folder.");
        }
    }

    /** Adds a folder in shared memory, if there is room for one. It goes with this one. */
    void extendToSharedMemory() {
        try {
            Path other = Files.createTempDirectory(SHARED_MEMORY, "backplane");
            try {
                Files.createSymbolicLink(folder.resolve(JobStarter.Job.SHARED_MEMORY), other);
            } catch (IOException noLinksHere) {
                Files.delete(other);
            }
        } catch (IOException e) {
            // The library then chooses a place.
        }
    }

    /** Adds to a job's failure where room is short. */
    Problem withShortages(Problem problem) {
        String shortages = Stream.of(Objects.requireNonNull(folder.getParent()), SHARED_MEMORY)
                .distinct()
                .filter(place -> hasLessRoom(place, AMPLE_BYTES))
                .map(place -> "\nThe cause may be that " + place + " has only "
                        + place.toFile().getUsableSpace() / 1024 + " KiB free.")
                .collect(Collectors.joining());
        return new Problem(problem.status(), problem.text() + shortages, problem.isCommon());
    }

    /** Other processes may be removing parts of it too, which can trip one attempt. */
    @Override
    public void close() {
        Patience.until(this::remove, Duration.ofSeconds(1));
    }

    /** Some file systems tell no sizes. */
    private static boolean hasLessRoom(Path place, long bytes) {
        return place.toFile().getUsableSpace() < bytes && place.toFile().getTotalSpace() > 0;
    }

    private boolean remove() {
        try {
            Path link = folder.resolve(JobStarter.Job.SHARED_MEMORY);
            if (Files.isDirectory(link)) {
                PathUtils.deleteDirectory(Files.readSymbolicLink(link));
            }
            Files.deleteIfExists(link);
            // FileUtils would open each file, and block on the named pipe that mpirun keeps here.
            PathUtils.deleteDirectory(folder);
            return true;
        } catch (IOException | UncheckedIOException e) {
            return Files.notExists(folder);
        }
    }
}
