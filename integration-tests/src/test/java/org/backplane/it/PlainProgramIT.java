package org.backplane.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Tools.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Programs that are no bundles: a source file, a main class and a jar, also in the user's own JVMs. */
@Execution(ExecutionMode.CONCURRENT)
class PlainProgramIT {
    private static final Path SOURCES = Checkout.ROOT.resolve("integration-tests/src/test/plain");
    private static final Path SURVEY = SOURCES.resolve("survey/Survey.java");

    @TempDir
    static Path temporary;

    private static Path folder;
    private static String classPath;

    @BeforeAll
    static void build() throws IOException {
        folder = Files.createDirectory(temporary.resolve("my földer"));
        classPath = Command.backplane("classpath").run().assertSuccess().out().strip();
        Path classes = folder.resolve("classes");
        tool("javac", "--release", 17, "-nowarn", "-cp", classPath, "-sourcepath", SOURCES, "-d", classes, SURVEY);
        tool("jar", "-cfe", folder.resolve("survey.jar"), "survey.Survey", "-C", classes, ".");
    }

    @Test
    void aSourceFileFromWindowsRuns() throws IOException {
        String hello = Files.readString(Checkout.ROOT.resolve("examples/Hello.java"));
        Files.writeString(folder.resolve("my hello.java"), "\uFEFF" + hello.replace("\n", "\r\n"));

        assertThat(run("-n", 2, "my hello.java").run().assertSuccess().lines())
                .containsExactlyInAnyOrder("rank 0 of 2: the total is 3", "rank 1 of 2: the total is 3");
    }

    @Test
    void aMainClassGetsWhatTheUserGaveAndLastsAsLongAsItsThreads() {
        Command command = run("-n", 2, "-J-Dsurveyed=x y", "-cp", "./*", "survey.Survey", "thread", "a b");

        assertSurveyed(command.on(Jdk.oldest()));
    }

    @Test
    void embeddedRanksOfASourceTreeAreEachOnTheirOwn() {
        assertSurveyed(run("-n", 2, "--mpi", "local", "-J-Dsurveyed=x y", SURVEY, "thread", "a b"));
    }

    @Test
    void theUsersOwnJvmsAreRanks() {
        assertSurveyed(underMpirun("thread", "a b"));
    }

    @Test
    void anExceptionInOneOfTheUsersJvmsEndsTheJob() {
        assertThat(underMpirun("throw").run().assertStatus(1).err()).containsOnlyOnce("on purpose");
    }

    @Test
    void anExceptionNamesTheRank() {
        run("-n", 2, "survey.jar", "throw")
                .run()
                .assertOneMessage(1, "rank 1 failed: java.lang.IllegalStateException: on purpose", "Survey.main");
    }

    @Test
    void anExitEndsOnlyItsEmbeddedRank() {
        assertThat(local("survey.jar", "exit").assertSuccess().lines()).hasSize(2);
    }

    @Test
    void aDeadlockIsStillFound() {
        local("survey.jar", "deadlock").assertOneMessage(1, "deadlock");
    }

    @Test
    void askingForADeviceLoadsTheGpuProviders() {
        assertThat(local("survey.jar", "gpu").assertSuccess().lines())
                .filteredOn(line -> line.contains(" device "))
                .hasSize(2);
    }

    @Test
    void theProgramsOwnLibrariesComeBeforeTheCommands() throws IOException {
        Files.writeString(folder.resolve("Gson.java"), """
                package com.google.gson;

                class Gson {
                    void main() {
                        System.out.println("mine");
                    }
                }
                """);

        assertThat(local("Gson.java").assertSuccess().lines()).containsExactly("mine", "mine");
    }

    @Test
    void whatCannotRunIsToldOnce() throws IOException {
        Files.writeString(folder.resolve("Broken.java"), "class Broken {\n  int x = \"text\";\n}\n");
        Files.writeString(folder.resolve("Old.java"), "// größe", ISO_8859_1);
        Files.writeString(folder.resolve("text.jar"), "text");

        run("-n", 4, "Broken.java").run().assertOneMessage(1, "Broken.java:2: error", "String cannot be converted");
        local("Old.java").assertOneMessage(1, "Old.java is not text in UTF-8");
        local("Absent.java").assertOneMessage(2, "Absent.java");
        local("text.jar").assertOneMessage(2, "text.jar cannot be read as a jar");
        local(Checkout.TEST_BUNDLE).assertOneMessage(2, "has no Main-Class");
        local("-cp", "classes", "Survey").assertOneMessage(2, "no class 'Survey'", "with its package");
        local("-cp", "classes", "survey.Tally").assertOneMessage(2, "has no method");
    }

    private static void assertSurveyed(Command command) {
        assertThat(command.input("hi").run().assertSuccess().lines())
                .containsExactlyInAnyOrder(
                        "0: runs 1, pool 0, [thread, a b], x y, input 'hi'",
                        "1: runs 1, pool 1, [thread, a b], x y, input ''",
                        "after main: 2",
                        "after main: 2");
    }

    /** The options are those that docs/command.md gives. */
    private static Command underMpirun(Object... arguments) {
        return Command.of(arguments)
                .under("-Dsurveyed=x y", "-cp", classPath + ":classes", "survey.Survey")
                .under("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow")
                .under(Jdk.current().home().resolve("bin/java"), "--add-opens=java.base/java.net=ALL-UNNAMED")
                .under(Installation.OPEN_MPI_4.launcher(), "--allow-run-as-root", "--oversubscribe", "-n", 2)
                .in(folder);
    }

    private static Outcome local(Object... arguments) {
        return Command.of(arguments)
                .under(Checkout.COMMAND, "run", "-n", 2, "--mpi", "local")
                .in(folder)
                .run();
    }

    private static Command run(Object... arguments) {
        return Command.of(arguments).under(Checkout.COMMAND, "run").in(folder);
    }
}
