package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.mpi.spi.Liaison;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.workers.Workers;

/** A rank's part in a job that the {@link Workers} service has started. The job's last rank runs no program. */
record Enlistment(Container container) {
    static final String BUNDLE = "mpi.workers";

    /** The framework property that holds the number of that last rank. */
    private static final String RELAY = "org.backplane.launcher.relay";

    /** The framework properties of a job with so many workers. */
    static Map<String, String> properties(Path socket, int workers) {
        return Map.of(Liaison.CALLER, socket.toString(), RELAY, Integer.toString(workers));
    }

    /** Starts the bundle if this is such a job. On its last rank, it then does all the work and returns true. */
    boolean relays() throws IOException, InterruptedException {
        String relay = container.context().getProperty(RELAY);
        if (relay == null) {
            return false;
        }
        container.start(List.of(BUNDLE));
        int rank = RankStreams.rank()
                .orElseGet(() -> Place.inEnvironment().orElseThrow().rank());
        if (rank != Integer.parseInt(relay)) {
            return false;
        }
        liaison()
                .orElseThrow()
                .relay(container
                        .service(new Providers(container).select(MpiProvider.class))
                        .orElseThrow());
        return true;
    }

    /** Says that a worker has ended without stopping its framework. */
    void leave() {
        liaison().ifPresent(Liaison::leave);
    }

    private Optional<Liaison> liaison() {
        return container.references(Liaison.class).stream().findFirst().flatMap(container::service);
    }
}
