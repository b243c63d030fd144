package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.file.PathUtils;

/** A private temporary folder, which goes when it is closed. */
record Scratch(Path folder) implements AutoCloseable {
    /** Leaves room for a socket's name within the 108 bytes of its address. */
    private static final int LONGEST_PARENT = 60;

    static Scratch create() {
        Path parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
        return in(parent.toString().getBytes(UTF_8).length > LONGEST_PARENT ? Path.of("/tmp") : parent);
    }

    static Scratch in(Path parent) {
        try {
            return new Scratch(Files.createTempDirectory(parent, "backplane"));
        } catch (IOException e) {
            throw Problem.cannotRun("cannot make a folder in " + parent + ". Set TMPDIR to a writable folder.");
        }
    }

    /** Other processes may be removing parts of it too, which can trip one attempt. */
    @Override
    public void close() {
        Patience.until(this::remove, Duration.ofSeconds(1));
    }

    private boolean remove() {
        try {
            // FileUtils would open each file, and block on the named pipe that mpirun keeps here.
            PathUtils.deleteDirectory(folder);
            return true;
        } catch (IOException | UncheckedIOException e) {
            return Files.notExists(folder);
        }
    }
}
