package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Tools.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** How {@code --api} wires a program, in a copy of the installation whose adapters are doubles of one method each. */
@Execution(ExecutionMode.CONCURRENT)
class ApiOptionIT {
    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void install() throws IOException {
        home = folder.resolve("home");
        FileUtils.copyDirectory(Checkout.DISTRIBUTION.toFile(), home.toFile());
        adapter("openmpi", "4.1.0", "count");
        adapter("mpijava", "1.2.0", "Count");
        Path source = Files.writeString(folder.resolve("Old.java"), """
                class Old {
                    public static void main(String[] args) {
                        System.out.println(mpi.MPI.Count());
                    }
                }
                """);
        String classPath =
                backplane("classpath", "--api", "mpijava").assertSuccess().out();
        tool("javac", "--release", 17, "-cp", classPath.strip(), "-d", folder.resolve("classes"), source);
    }

    @Test
    void eachEmbeddedRankHasItsOwnCopyOfTheChosenAdapter() {
        assertThat(backplane("run", "-n", 3, "--mpi", "local", "--api", "mpijava", "Old.java")
                        .assertSuccess()
                        .lines())
                .containsExactly("mpijava 1", "mpijava 1", "mpijava 1");
    }

    @Test
    void aProgramForTheOtherApiIsToldTheOption() {
        backplane("run", "--mpi", "local", "Old.java").assertOneMessage(1, "does not compile", "--api mpijava");
        backplane("run", "--mpi", "local", "-cp", "classes", "Old")
                .assertOneMessage(1, "NoSuchMethodError", "--api mpijava");
    }

    private static Outcome backplane(Object... arguments) {
        return Command.of(arguments)
                .under("bash", home.resolve("bin/backplane"))
                .environment("XDG_CACHE_HOME", "/dev/null")
                .in(folder)
                .run();
    }

    private static void adapter(String name, String version, String method) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        Path source = Files.writeString(classes.resolve("MPI.java"), """
                package mpi;

                public class MPI {
                    private static int calls;

                    public static synchronized String %s() {
                        return "%s " + ++calls;
                    }
                }
                """.formatted(method, name));
        Path manifest = Files.writeString(folder.resolve("manifest"), """
                Bundle-ManifestVersion: 2
                Bundle-SymbolicName: org.backplane.mpi.compat.%s
                Export-Package: mpi;version=%s
                """.formatted(name, version));
        tool("javac", "-d", classes, source);
        tool("jar", "-cfm", home.resolve("bundles/mpi.compat." + name + ".jar"), manifest, "-C", classes, "mpi");
    }
}
