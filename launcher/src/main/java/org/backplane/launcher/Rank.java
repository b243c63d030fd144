package org.backplane.launcher;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Program;
import org.backplane.mpi.UsageException;
import org.backplane.mpi.spi.ProgramLauncher;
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
        RankRegistry.enter(container);
        RankStatus.enter(container);
        if (!new Enlistment(container).relays()) {
            runProgram(plan, container, mpi);
        }
        // An interrupt that the program has left behind must not cut the orderly end short.
        Thread.interrupted();
        container.close();
        RankRegistry.leave();
        RankStatus.leave();
    }

    private static void runProgram(RankPlan plan, Container container, ServiceReference<Mpi> mpi)
            throws IOException, InterruptedException {
        new Providers(container).reloadWhenRestarted();
        Gpus gpus = new Gpus(container);
        gpus.startChosen();
        UserBundles bundles = UserBundles.resolve(container, plan.bundles());
        new Deployment(container).watch();
        bundles.start();
        Programs programs = new Programs(container);
        if (programs.lacks(plan.program(), Programs.WORKERS_SERVICE)) {
            container.start(List.of(Enlistment.BUNDLE));
        }
        if (programs.lacks(plan.program(), Programs.GPU_SERVICES)) {
            gpus.start();
        }
        Program program = program(plan, container);
        programs.checkActivated(bundles.bundles());
        // This initialises MPI, which the other ranks wait for even if the program on this one never uses it.
        int rank = container.service(mpi).orElseThrow().world().rank();
        try {
            program.run(List.copyOf(plan.arguments()));
        } catch (MainClass.Thrown thrown) {
            throw thrown.onRank(rank);
        } catch (UsageException wrong) {
            boolean misplaced = plan.arguments().stream().anyMatch(List.of("-n", "-np", "--mpi", "--gpu")::contains);
            throw Problem.wrongCall(wrong.getMessage()
                    + (misplaced ? "\nThe options of 'backplane run' go before the program's name." : ""));
        } catch (Throwable thrown) {
            throw Problem.onRank(rank, thrown);
        }
    }

    private static Program program(RankPlan given, Container container) throws IOException {
        RankPlan plan = new PlainProgram(given).unpacked(container.storage());
        container
                .context()
                .registerService(
                        ProgramLauncher.class,
                        new Spawner(plan, container, RankStreams.rank().isPresent()),
                        null);
        Optional<MainClass> plain = new PlainProgram(plan).mainClass(container, plan.program());
        return plain.isPresent() ? plain.get() : new Programs(container).named(plan.program());
    }
}
