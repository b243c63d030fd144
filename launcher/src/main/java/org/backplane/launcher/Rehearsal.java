package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Loads the classes that the command and a rank need, for the JVM to write into the archive that {@code bin/backplane}
 * keeps. It initialises no native MPI and starts no launcher.
 */
final class Rehearsal {
    static final String COMMAND = "internal-rehearsal";

    private Rehearsal() {}

    static int run() {
        BackplaneCommand.parser().parseArgs("run", "-n", "2", "heat");
        Place.here();
        try (Scratch scratch = Scratch.create()) {
            Path address = scratch.folder().resolve("socket");
            Switchboard switchboard =
                    new Switchboard(address, new Output(), new Verdict(), new HostWatch(1, Optional.empty()));
            ParentLink.connect(address, new RankName("", 0)).ifPresent(Supervisor::finished);
            StatusDesk.open(scratch.folder(), () -> "");
            Container container = new Container(scratch.folder(), Map.of(MpiCandidate.ON_DEMAND, "true"));
            new Providers(container).find(JobStarter.class);
            for (Bundle bundle : container.context().getBundles()) {
                if (bundle.getState() == Bundle.ACTIVE
                        && bundle.getSymbolicName().startsWith("org.backplane.")) {
                    loadAll(bundle);
                }
            }
            Map<String, String> local = Map.of(MpiCandidate.ON_DEMAND, "true", MpiProvider.PREFERRED, "local");
            EmbeddedProcess.run(
                    2,
                    scratch.folder(),
                    new RankPlan(local, List.of(), "heat", List.of("--size", "16", "--steps", "1")));
            switchboard.close();
            return 0;
        } catch (IOException | InterruptedException e) {
            throw Problem.of(e);
        }
    }

    private static void loadAll(Bundle bundle) {
        int own = BundleWiring.LISTRESOURCES_LOCAL | BundleWiring.LISTRESOURCES_RECURSE;
        for (String file : bundle.adapt(BundleWiring.class).listResources("/", "*.class", own)) {
            try {
                bundle.loadClass(file.substring(0, file.lastIndexOf('.')).replace('/', '.'));
            } catch (ClassNotFoundException | LinkageError unusableHere) {
                // Then no rank will load it either.
            }
        }
    }
}
