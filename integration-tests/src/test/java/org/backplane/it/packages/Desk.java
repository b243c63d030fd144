package org.backplane.it.packages;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.backplane.it.Checkout;
import org.backplane.it.Command;

/** A user's folder outside the checkout, into which the packages have been downloaded. */
record Desk(Path folder) {
    static final String NAME = "backplane-" + System.getProperty("backplane.version");

    /** Where the packages are built. */
    static final Path PACKAGES = Checkout.ROOT.resolve("distribution/packages/target");

    static final Path TOOLS = Checkout.ROOT.resolve("integration-tests/target/tools");

    static Desk in(Path parent) throws IOException {
        Path folder = Files.createDirectory(parent.resolve("desk"));
        for (String ending : List.of(".tar.gz", ".zip", "-repository.zip", "-p2.zip")) {
            Files.copy(PACKAGES.resolve(NAME + ending), folder.resolve(NAME + ending));
        }
        return new Desk(folder);
    }

    Path resolve(String file) {
        return folder.resolve(file);
    }

    /** Lines for bash, of which each must succeed. They get the arguments as {@code $1} and so on. */
    Command script(String lines, Object... arguments) {
        return Command.of(arguments)
                .under("bash", "-ec", lines, "bash")
                .in(folder)
                .deadline(Duration.ofMinutes(5));
    }
}
