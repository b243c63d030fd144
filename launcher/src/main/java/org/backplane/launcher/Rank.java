package org.backplane.launcher;

import java.io.IOException;
import java.util.List;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.osgi.framework.ServiceReference;

/** One rank's work, in a framework of its own. It knows nothing of processes. */
final class Rank {
    private Rank() {}

    /**
     * Runs the program and stops the framework.
     *
     * @throws Problem with the framework left running, because stopping it may wait for the other ranks
     */
    static void run(RankPlan plan, Container container) throws IOException, InterruptedException {
        ServiceReference<Mpi> mpi = new Providers(container).select(Mpi.class);
        Gpus gpus = new Gpus(container);
        gpus.startChosen();
        UserBundles bundles = UserBundles.resolve(container, plan.bundles());
        bundles.start();
        Programs programs = new Programs(container);
        if (programs.lacksGpu(plan.program())) {
            gpus.start();
        }
        Program program = programs.named(plan.program());
        programs.checkActivated(bundles.bundles());
        // This initialises MPI, which the other ranks wait for even if the program on this one never uses it.
        int rank = container.service(mpi).orElseThrow().world().rank();
        try {
            program.run(List.copyOf(plan.arguments()));
        } catch (Throwable thrown) {
            throw Problem.onRank(rank, thrown);
        }
        // An interrupt that the program has left behind must not cut the orderly end short.
        Thread.interrupted();
        container.close();
    }
}
