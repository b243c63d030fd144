package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Tools.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which a program gets its package {@code mpi}, with the programs of the migration page. */
@Execution(ExecutionMode.CONCURRENT)
class ApiOptionIT {
    private static final Path EXAMPLES = Checkout.ROOT.resolve("examples/migration");
    private static final String RESULT = "pi is about 3.141593";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"openmpi, OpenMpiPi", "mpijava, MpiJavaPi", "openmpi, Pi"})
    void theProgramRunsInEachApi(String api, String name) {
        assertThat(backplane("run", "-n", 3, "--mpi", "local", "--api", api, EXAMPLES.resolve(name + ".java"), 1000)
                        .assertSuccess()
                        .lines())
                .containsExactly(RESULT);
    }

    @Test
    void aProgramForTheOtherApiIsToldTheOptionAndRunsOnItsClassPath() {
        Path source = EXAMPLES.resolve("MpiJavaPi.java");
        String classPath =
                backplane("classpath", "--api", "mpijava").assertSuccess().out().strip();
        tool("javac", "--release", 17, "-cp", classPath, "-d", folder, source);
        backplane("run", "--mpi", "local", source).assertOneMessage(1, "does not compile", "--api mpijava");
        backplane("run", "--mpi", "local", "-cp", ".", "MpiJavaPi", 1000)
                .assertOneMessage(1, "NoSuchMethodError", "--api mpijava");
        assertThat(Command.of(
                                Jdk.current().home().resolve("bin/java"),
                                "-Dorg.backplane.mpi.provider=local",
                                "-cp",
                                folder + ":" + classPath,
                                "MpiJavaPi",
                                1000)
                        .run()
                        .assertStatus(0)
                        .lines())
                .containsExactly(RESULT);
    }

    @Test
    void bundlesOfBothKindsShareAContainer() throws IOException {
        Path old = bundle("old", "mpijava", "Export-Package: old\nImport-Package: mpi;version=\"[1.2,2)\"", """
                public class Code {
                    public static int size() {
                        mpi.MPI.Init(new String[0]);
                        int size = mpi.MPI.COMM_WORLD.Size();
                        mpi.MPI.Finalize();
                        return size;
                    }
                }
                """);
        String headers = """
                Bundle-Activator: young.Code
                Import-Package: mpi;version="[4.1,5)",old,org.backplane.mpi,
                 org.osgi.framework""";
        Path young = bundle("young", "openmpi", headers, """
                import org.osgi.framework.*;

                public class Code implements BundleActivator {
                    public void start(BundleContext context) {
                        context.registerService(org.backplane.mpi.Program.class, args -> {
                            mpi.MPI.Init(new String[0]);
                            System.out.println(mpi.MPI.COMM_WORLD.getRank() + " of " + old.Code.size());
                            mpi.MPI.Finalize();
                        }, FrameworkUtil.asDictionary(java.util.Map.of("program.name", "both")));
                    }

                    public void stop(BundleContext context) {}
                }
                """);
        assertThat(backplane("run", "-n", 2, "--mpi", "local", "--bundle", old, "--bundle", young, "both")
                        .assertSuccess()
                        .lines())
                .containsExactlyInAnyOrder("0 of 2", "1 of 2");
    }

    private Outcome backplane(Object... arguments) {
        return Command.backplane(arguments).in(folder).run();
    }

    private Path bundle(String name, String api, String headers, String code) throws IOException {
        Path source = Files.writeString(folder.resolve("Code.java"), "package " + name + ";\n" + code);
        Path manifest = Files.writeString(
                folder.resolve("manifest"),
                "Bundle-ManifestVersion: 2\nBundle-SymbolicName: " + name + "\n" + headers + "\n");
        String classPath =
                backplane("classpath", "--api", api).assertSuccess().out().strip();
        Path jar = folder.resolve(name + ".jar");
        tool("javac", "--release", 17, "-cp", classPath + ":" + folder, "-d", folder, source);
        tool("jar", "-cfm", jar, manifest, "-C", folder, name);
        return jar;
    }
}
