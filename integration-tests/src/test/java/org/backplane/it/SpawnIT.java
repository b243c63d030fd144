package org.backplane.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs that spawn. What is refused, and ports within one job, are in the conformance suite. */
@Execution(ExecutionMode.CONCURRENT)
class SpawnIT {
    private static final List<String> FAMILY = List.of("child 0", "child 1", "grandchild", "parent 0");

    @ParameterizedTest
    @CsvSource({
        "OPEN_MPI_4, ffm, 2",
        "OPEN_MPI_5, jna, 1",
        "MPICH_5, ffm, 1",
        "STANDARD_ABI, jna, 1",
        "INTEL_MPI, ffm, 1"
    })
    void threeGenerationsWorkTogether(Installation mpi, String ffi, int ranks, @TempDir Path folder) {
        List<String> expected = new ArrayList<>(FAMILY);
        List<Object> arguments = new ArrayList<>(List.of("parent"));
        if (mpi == Installation.OPEN_MPI_4 || mpi == Installation.MPICH_5) {
            arguments.add(compile(mpi, folder.resolve("an echo")));
            expected.add("command");
        }
        if (ranks > 1) {
            expected.add("parent 1");
        }
        Outcome outcome = family(arguments.toArray())
                .ranks(ranks)
                .mpi(mpi)
                .ffi(ffi)
                .on(ffi.equals("ffm") ? Jdk.withFfm() : Jdk.oldest())
                .command()
                .run();
        assertThat(outcome.assertSuccess().lines()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void embeddedRanksSpawnInTheirJvm() {
        List<String> lines = family("parent")
                .ranks(3)
                .options("--mpi", "local")
                .run()
                .assertSuccess()
                .lines();
        assertThat(lines).hasSize(6).containsAll(FAMILY).contains("parent 1", "parent 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    OPEN_MPI_4 | throws | 1 | in the spawned program 'bad-child', rank 0 failed: java.lang.IllegalState
                    OPEN_MPI_5 | false  | 1 | rank 0 of the spawned command 'false' has failed with status 1
                    MPICH_5    | exits  | 7 | rank 0 of the spawned program 'bad-child' has failed with status 7
                    MPICH_5    | false  | 1 | rank 0 of the spawned command 'false' has failed with status 1
                               | exits  | 7 | System.exit was called on rank 0 of the spawned program 'bad-child'
                               | waits  | 1 | rank 1: the world of the spawned program 'bad-child'
                    """)
    void badChildEndsTheJobAndIsNamed(Installation mpi, String how, int status, String message) {
        Job job = Job.of("bad-child", how).options("--spawn", "--mpi", mpi == null ? "local" : mpi.option());
        assertThat(job.run().assertStatus(status).err()).containsOnlyOnce(message);
    }

    @Test
    void plainProgramsSpawnClassesAndSourceFiles(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("Broken.java"), "class Broken { int x = ; }");
        Files.writeString(
                folder.resolve("Other.java"),
                "class Other { public static void main(String[] args) { System.out.println(\"file\"); } }");
        Files.writeString(folder.resolve("Parent.java"), """
                import org.backplane.Backplane;
                import org.backplane.mpi.*;

                class Parent {
                    public static void main(String[] args) {
                        Communicator world = Backplane.mpi().world();
                        try {
                            world.spawn(Spawn.program("Broken.java"));
                        } catch (MpiException e) {
                            System.out.println(e.getMessage().lines().findFirst().get());
                        }
                        world.spawn(Spawn.program("Child"), Spawn.program("Other.java"));
                    }
                }

                class Child {
                    public static void main(String[] args) {
                        System.out.println("class");
                        System.exit(0);
                    }
                }
                """);
        assertThat(Job.of("Parent.java")
                        .options("--spawn")
                        .options("--mpi", "local")
                        .command()
                        .in(folder)
                        .run()
                        .assertSuccess()
                        .lines())
                .containsExactlyInAnyOrder("spawn on rank 0: Broken.java does not compile.", "class", "file");
    }

    private static Job family(Object... arguments) {
        return Job.of("family", arguments)
                .options("--spawn")
                .jvmOption("-Dfamily.name=a b")
                .jvmOption("-XX:TieredStopAtLevel=1");
    }

    private static Path compile(Installation mpi, Path program) {
        Path source = Checkout.ROOT.resolve("integration-tests/src/test/c/echo.c");
        Path compiler = mpi == Installation.OPEN_MPI_4
                ? Prerequisite.program("mpicc.openmpi")
                : mpi.prefix().resolve("bin/mpicc");
        Command.of(
                        compiler,
                        "-Wall",
                        "-o",
                        program,
                        source,
                        "-Wl,-rpath," + mpi.prefix().resolve("lib"))
                .environment("MPICH_CC", "gcc")
                .run()
                .assertSuccess();
        return program;
    }
}
