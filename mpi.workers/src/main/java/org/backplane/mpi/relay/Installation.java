package org.backplane.mpi.relay;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.workers.Assignment;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** The installation of Backplane whose command runs the workers. */
record Installation(Path home) {
    private static final String COMMAND = "bin/backplane";
    private static final String OURS = "org.backplane.";

    /** The one in a folder, or with null the one whose command is on the path. */
    static Optional<Installation> find(@Nullable String folder) {
        Stream<Path> homes = folder != null
                ? Stream.of(Path.of(folder.strip()).toAbsolutePath())
                : Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .map(entry -> Path.of(entry, "backplane"))
                        .filter(Files::isRegularFile)
                        .map(Installation::homeOf);
        return homes.filter(
                        home -> Files.isRegularFile(home.resolve(COMMAND)) && Files.isDirectory(home.resolve("lib")))
                .findFirst()
                .map(Installation::new);
    }

    /** Writes the bundles that the workers need to a folder, and gives the command that runs them. */
    ProcessBuilder prepare(Assignment assignment, Path folder, Path socket) throws IOException {
        Spawn program = assignment.program();
        List<String> words =
                new ArrayList<>(List.of("bash", home.resolve(COMMAND).toString(), "run"));
        words.add("-n" + program.ranks());
        words.add("--caller=" + socket);
        words.addAll(assignment.options());
        for (Bundle bundle : assignment.bundles().stream()
                .distinct()
                .filter(each -> !has(each))
                .toList()) {
            words.add("--bundle=" + BundleJar.write(bundle, folder));
        }
        words.addAll(List.of("--", program.name()));
        words.addAll(program.arguments());
        ProcessBuilder command = new ProcessBuilder(words);
        // The bundles are known to run on this Java, and an application may have brought its own.
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return command;
    }

    /** Whether a bundle is the framework, or a part of Backplane. The command leaves out any other that it has. */
    private boolean has(Bundle bundle) {
        String name = String.valueOf(bundle.getSymbolicName());
        return bundle.getBundleId() == 0
                || (name.startsWith(OURS)
                        && Stream.of("lib", "bundles")
                                .anyMatch(folder -> Files.exists(
                                        home.resolve(folder).resolve(name.substring(OURS.length()) + ".jar"))));
    }

    private static Path homeOf(Path command) {
        try {
            return command.toRealPath().resolveSibling("..").normalize();
        } catch (IOException goneMeanwhile) {
            return command;
        }
    }
}
