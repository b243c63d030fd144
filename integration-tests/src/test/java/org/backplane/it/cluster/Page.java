package org.backplane.it.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.backplane.it.Checkout;
import org.backplane.it.Command;
import org.backplane.it.Job;

/** The page about clusters, whose commands the tests run as they are written. */
final class Page {
    static final Object[] PLATE = {"--size", 64, "--steps", 60};
    static final String TEXT = Uncheck.get(() -> Files.readString(Checkout.ROOT.resolve("docs/clusters.md")));

    private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);

    private static List<String> usual;

    private Page() {}

    /** The one block of commands that has these words. */
    static Command commands(String words) {
        List<String> blocks = BLOCK.matcher(TEXT)
                .results()
                .map(block -> block.group(1))
                .filter(block -> block.contains(words))
                .toList();
        assertThat(blocks).hasSize(1);
        return Command.of("bash", "-ec", blocks.get(0))
                .environment("PATH", Checkout.COMMAND.getParent() + ":/usr/bin:/bin");
    }

    /** What {@code heat} prints for the plate on one rank, with no MPI library. */
    static synchronized List<String> usualResult() {
        if (usual == null) {
            usual = Job.of("heat", PLATE)
                    .options("--mpi", "local")
                    .run()
                    .assertSuccess()
                    .lines();
            assertThat(usual.get(0)).startsWith("checksum: ");
        }
        return usual;
    }
}
