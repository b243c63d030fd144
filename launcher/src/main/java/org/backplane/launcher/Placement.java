package org.backplane.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where ranks run, which only a launcher of ours can follow. */
final class Placement {
    static final String OPTIONS = "--hostfile, --bind and -L";

    private static final int USUAL_TIMEOUT = 60;
    private static final int SHORTEST_TIMEOUT = 2 * Relay.BEAT_SECONDS + 1;

    @Option(names = "--hostfile", paramLabel = "FILE", description = "The hosts, one on a line, as in 'node1 slots=8'.")
    @Nullable
    Path hostfile;

    @Option(
            names = "--host-timeout",
            paramLabel = "SECONDS",
            description =
                    "End the job if a host is out of reach for so long; 0 for never. Default: " + USUAL_TIMEOUT + ".")
    @Nullable
    Integer hostTimeout;

    @Option(names = "--bind", description = "Bind each rank to a core.")
    boolean bind;

    @Option(names = "-L", paramLabel = "WORD", description = "A word for the launcher, as in -L--map-by -Lnode.")
    List<String> launcherOptions = new ArrayList<>();

    boolean isGiven() {
        return hostfile != null || bind || !launcherOptions.isEmpty();
    }

    /** Empty if the job waits for its hosts for ever, or has only this one. */
    Optional<Duration> timeout() {
        int seconds = Objects.requireNonNullElse(hostTimeout, USUAL_TIMEOUT);
        return hostfile == null || seconds == 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(seconds));
    }

    void check() {
        if (hostfile != null && (!Files.isReadable(hostfile) || Files.isDirectory(hostfile))) {
            throw Problem.wrongCall("cannot read the hostfile " + hostfile + ".");
        }
        if (hostTimeout != null && hostfile == null) {
            throw Problem.wrongCall("--host-timeout watches the hosts of a --hostfile, and there is none.");
        }
        if (hostTimeout != null && hostTimeout != 0 && hostTimeout < SHORTEST_TIMEOUT) {
            throw Problem.wrongCall("--host-timeout takes " + SHORTEST_TIMEOUT
                    + " seconds or more, or 0 for never, not " + hostTimeout + ".");
        }
        if (!launcherOptions.isEmpty() && !launcherOptions.get(0).matches("-+\\w\\S*")) {
            throw Problem.wrongCall("-L takes the launcher's options word by word, as in -L--map-by -Lnode, not '"
                    + launcherOptions.get(0) + "'.");
        }
    }
}
