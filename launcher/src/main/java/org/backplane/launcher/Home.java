package org.backplane.launcher;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.osgi.framework.Constants;

/** The files of this installation of Backplane. */
final class Home {
    static final Path FOLDER = Path.of(URI.create(Home.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toString()))
            .resolveSibling("..")
            .normalize();

    /** The system property by which {@code backplane.cmd} says that there is no bash to start a JVM with. */
    private static final String NO_BASH = "org.backplane.nobash";

    private Home() {}

    /** Starts a JVM for ranks. Other hosts do not inherit the environment, and must run the same Java. */
    static List<String> command(String name, List<String> jvmOptions) {
        if (Boolean.getBoolean(NO_BASH)) {
            return commandWithoutBash(name, jvmOptions);
        }
        String java = "JAVA_HOME=" + System.getProperty("java.home");
        return Stream.concat(
                        Stream.of(
                                "env",
                                java,
                                "bash",
                                FOLDER.resolve("bin/backplane").toString(),
                                name),
                        jvmOptions.stream().map(option -> "-J" + option))
                .toList();
    }

    /** Going through the Windows script instead would pass the user's arguments through its shell. */
    private static List<String> commandWithoutBash(String name, List<String> jvmOptions) {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.add("@" + FOLDER.resolve("bin/jvm.options"));
        words.add("--add-opens=java.base/java.net=ALL-UNNAMED");
        words.addAll(jvmOptions);
        words.addAll(List.of("-cp", FOLDER.resolve("lib") + File.separator + "*", Main.class.getName(), name));
        return words;
    }

    /** The built-in bundles, in the order in which they start. */
    static List<Path> bundles() throws IOException {
        return jars("bundles").stream()
                .filter(jar -> !isForGpus(jar) && !isOnDemand(jar))
                .toList();
    }

    /** Where the built-in bundle of a module would be. */
    static Path bundle(String module) {
        return FOLDER.resolve("bundles").resolve(module + ".jar");
    }

    /** The command's own class path. */
    static List<Path> libraries() throws IOException {
        return jars("lib");
    }

    /** The built-in bundles that start only when a GPU is wanted. */
    static List<Path> gpuBundles() throws IOException {
        return jars("bundles").stream().filter(Home::isForGpus).toList();
    }

    /** The packages on the class path that bundles see too, as an {@code Export-Package} header. */
    static String sharedPackages() throws IOException {
        StringJoiner packages = new StringJoiner(",");
        for (Path jar : jars("lib")) {
            if (jar.getFileName().toString().matches("(.*\\.api|org\\.osgi\\..*|picocli|asm)\\.jar")) {
                try (JarFile file = new JarFile(jar.toFile(), false)) {
                    packages.add(file.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE));
                }
            }
        }
        return packages.toString();
    }

    private static boolean isForGpus(Path jar) {
        return jar.getFileName().toString().startsWith("gpu.");
    }

    /** Only {@code --deploy}, the shell and workers start these. */
    private static boolean isOnDemand(Path jar) {
        String name = jar.getFileName().toString();
        return List.of("deploy.jar", "shell.jar", "mpi.workers.jar", "org.osgi.service.log.jar")
                        .contains(name)
                || (name.startsWith("org.apache.felix.") && !name.equals("org.apache.felix.scr.jar"));
    }

    private static List<Path> jars(String folder) throws IOException {
        return jarsIn(FOLDER.resolve(folder));
    }

    static List<Path> jarsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }
}
