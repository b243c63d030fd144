package org.backplane.it;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What a test needs from the machine. Without it the test is skipped, and says why; under CI it fails. */
public final class Prerequisite {
    private Prerequisite() {}

    /** Goes on only if the machine has {@code what}. */
    public static void require(boolean present, String what) {
        if (!present) {
            String reason = "Needs " + what;
            if (Boolean.parseBoolean(System.getenv("CI"))) {
                Assertions.fail(reason + ", which CI must have");
            }
            Assumptions.abort(reason);
        }
    }

    /** The thing that was found, which is required. */
    public static <T> T require(Optional<T> found, String what) {
        require(found.isPresent(), what);
        return found.orElseThrow();
    }

    /** Goes on only under CI or on request, and as root: the test makes namespaces and starts daemons in them. */
    public static void requireLeaveForDaemons() {
        require(
                Boolean.parseBoolean(System.getenv("CI")) || Boolean.parseBoolean(System.getenv("CLUSTER")),
                "CLUSTER=true, because it starts sshd or Slurm in namespaces of its own");
        require(System.getProperty("user.name").equals("root"), "root, to make network namespaces");
    }

    /** Finds a program on the path. */
    public static Path program(String name) {
        return require(
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                        .map(folder -> Path.of(folder, name))
                        .filter(Files::isExecutable)
                        .findFirst(),
                name + " on the path");
    }

    /** The folder into which {@code ./check} installs the conda-forge environment of this name. */
    public static Path condaEnvironment(String name) {
        return cached(name, "installs with micromamba");
    }

    /** A folder that {@code ./check} fills, in the way that {@code how} says. */
    public static Path cached(String name, String how) {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        Path folder = Path.of(cache.isEmpty() ? System.getenv("HOME") + "/.cache" : cache, "backplane", name);
        require(Files.isDirectory(folder), folder + ", which ./check " + how);
        return folder;
    }
}
