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

/**
 * What holds for both adapters. The program in {@code src/test/compat} is compiled against the peer, and runs there and
 * on Backplane. The transcripts must be equal, but for what {@code differences.txt} explains.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class AdapterContract {
    static final String MAIN = "tour.Everything";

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

    /** Runs the program on two ranks of the peer, with a folder for its transcripts. */
    abstract Command onPeer(Path transcripts);

    /** Whether a line of the peer's {@link Api#surface()} is public only by accident. */
    abstract boolean isInternal(String line);

    /** The members of the adapter that the program cannot name, each with its reason in a comment. */
    abstract List<String> uncalled();

    @BeforeAll
    void compileAndRunOnThePeer(@TempDir Path temporary) throws IOException {
        folder = temporary;
        classes = folder.resolve("classes");
        peer = new Api(peerJars());
        adapter = new Api(
                Stream.of("bundles/mpi.compat." + name, "bundles/mpi.compat.common", "lib/mpi.api", "lib/memory.api")
                        .map(jar -> Checkout.DISTRIBUTION.resolve(jar + ".jar"))
                        .toList());
        Path own = SOURCES.resolve(name);
        tool(
                "javac",
                "--release",
                17,
                "-proc:none",
                "-cp",
                peerJars().get(0),
                "-sourcepath",
                own + ":" + SOURCES.resolve("common"),
                "-d",
                classes,
                own.resolve("tour/Everything.java"),
                own.resolve("tour/Ending.java"));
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
    }

    Command backplane(String mpi, Object... program) {
        return Command.backplane(Stream.concat(
                        Stream.of("run", "-n", 2, "--mpi", mpi, "--api", name, "-cp", classes), Stream.of(program))
                .toArray());
    }

    /** Each line starts with its rank. */
    private List<String> transcripts(Function<Path, Command> job, boolean silent) throws IOException {
        Path transcripts = Files.createTempDirectory(folder, "job");
        String errors = job.apply(transcripts).run().assertStatus(0).err();
        assertThat(silent ? errors : "").isEmpty();
        List<String> lines = new ArrayList<>();
        for (int rank = 0; rank < 2; rank++) {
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
