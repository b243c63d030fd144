package org.backplane.it.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.backplane.it.Tools.tool;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * What holds for both adapters. The program in {@code src/test/compat} is compiled against the peer, and runs there and
 * on Backplane. The transcripts must be equal, but for what {@code differences.txt} explains.
 */
@Execution(ExecutionMode.CONCURRENT)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AdapterContract {
    static final String MAIN = "tour.Everything";

    /** The fewest that give a rank two different neighbours, and groups of different sizes. */
    static final int RANKS = 3;

    /** A job is over before the optimising compiler would pay. */
    static final String QUICK = "-XX:TieredStopAtLevel=1";

    private static final Path SOURCES = Checkout.ROOT.resolve("integration-tests/src/test/compat");

    final String name;
    Path classes;
    private Path folder;
    private Api peer;
    private Api adapter;
    private List<String> onPeer;

    AdapterContract(String name) {
        this.name = name;
    }

    /** The peer's jar, and then what it needs. */
    abstract List<Path> peerJars();

    /** Runs the program on {@link #RANKS} ranks of the peer, with a folder for its transcripts. */
    abstract Command onPeer(Path transcripts);

    /** Whether a line of the peer's {@link Api#surface()} is public only by accident. */
    abstract boolean isInternal(String line);

    /** The members of the adapter that the program cannot name, each with its reason in a comment. */
    abstract List<String> uncalled();

    /** Compiles the parts of the program that need the adapter's jars. */
    void compileWhatThePeerLacks(List<Path> jars) {}

    @BeforeAll
    void compileAndRunOnThePeer(@TempDir Path temporary) throws IOException {
        folder = temporary;
        classes = folder.resolve("classes");
        peer = new Api(peerJars());
        List<Path> jars = Stream.of(
                        "bundles/mpi.compat." + name, "bundles/mpi.compat.common", "lib/mpi.api", "lib/memory.api")
                .map(jar -> Checkout.DISTRIBUTION.resolve(jar + ".jar"))
                .toList();
        adapter = new Api(jars);
        compile(peerJars().get(0), "Everything", "Ending");
        compileWhatThePeerLacks(jars);
        onPeer = transcripts(this::onPeer, false);
    }

    @Test
    void nothingOfThePeersApiIsMissing() {
        Set<String> wanted = peer.surface();
        wanted.removeIf(this::isInternal);
        assertThat(wanted).hasSizeGreaterThan(500);
        wanted.removeAll(adapter.surface());
        assertThat(wanted).isEmpty();
    }

    @Test
    void theProgramCallsEveryPublicMethod() {
        Set<String> left = adapter.code();
        left.removeAll(adapter.calledFrom(classes));
        assertThat(left).containsExactlyInAnyOrderElementsOf(uncalled());
    }

    @Test
    void anAbortEndsTheJobWithItsCode() {
        assertThat(backplane("local", "tour.Ending", "abort")
                        .run()
                        .assertStatus(7)
                        .out())
                .isEmpty();
    }

    /** Runs the program with some of its optional topics, which are the starts of their labels. */
    void assertAsOnThePeer(String mpi, List<String> topics, List<String> lacking) throws IOException {
        List<String> words = topics.contains("spawn") ? List.of("--spawn", MAIN) : List.of(MAIN);
        List<String> ours = transcripts(
                transcripts -> backplane(
                        mpi,
                        Stream.of(words, List.of(transcripts), topics)
                                .flatMap(List::stream)
                                .toArray()),
                true);
        List<String> differences = Files.readAllLines(SOURCES.resolve(name).resolve("differences.txt")).stream()
                .filter(line -> line.matches("\\d .*"))
                .toList();
        assertThat(differences).as("the differences").doesNotContainAnyElementsOf(onPeer);
        Set<String> explained =
                new TreeSet<>(differences.stream().map(AdapterContract::label).toList());
        List<String> expected = new ArrayList<>(onPeer);
        expected.removeIf(line ->
                explained.contains(label(line)) || lacking.contains(label(line).substring(2)));
        expected.addAll(differences);
        assertThat(ours).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(ours)
                .as("the calls that have thrown, even if they do on the peer too")
                .filteredOn(line -> line.contains("[threw "))
                .allMatch(line -> label(line).endsWith(" is refused"));
    }

    void compile(Object classPath, String... topics) {
        Path own = SOURCES.resolve(name);
        tool(
                "javac",
                Stream.concat(
                                Stream.of(
                                        "--release",
                                        17,
                                        "-proc:none",
                                        "-cp",
                                        classPath,
                                        "-d",
                                        classes,
                                        "-sourcepath",
                                        own + ":" + SOURCES.resolve("common")),
                                Stream.of(topics).map(topic -> own.resolve("tour/" + topic + ".java")))
                        .toArray());
    }

    Command backplane(String mpi, Object... program) {
        return Command.backplane(Stream.concat(
                        Stream.of("run", "-n", RANKS, "-J" + QUICK, "--mpi", mpi, "--api", name, "-cp", classes),
                        Stream.of(program))
                .toArray());
    }

    /** Each line starts with its rank. */
    private List<String> transcripts(Function<Path, Command> job, boolean silent) throws IOException {
        Path transcripts = Files.createTempDirectory(folder, "job");
        String errors = job.apply(transcripts).run().assertStatus(0).err();
        assertThat(silent ? errors : "").isEmpty();
        List<String> lines = new ArrayList<>();
        for (int rank = 0; rank < RANKS; rank++) {
            for (String line : Files.readAllLines(transcripts.resolve("rank" + rank))) {
                lines.add(rank + " " + line);
            }
        }
        return lines;
    }

    private static String label(String line) {
        return line.substring(0, line.indexOf(':'));
    }
}
