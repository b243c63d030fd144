package org.backplane.mpi.libmpi;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import org.backplane.ffi.FfiException;
import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.LaunchedRank;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.RunningJob;
import org.jspecify.annotations.Nullable;

/** Starts a library, or takes it up where an earlier provider left it. */
final class NativeProvider implements MpiProvider {
    private final Vendor vendor;
    private final Installation installation;
    private final HostAccess access;

    NativeProvider(Vendor vendor, Installation installation, HostAccess access) {
        this.vendor = vendor;
        this.installation = installation;
        this.access = access;
    }

    @Override
    public Backend open(Runnable onExit) {
        Residence residence = Residence.of(installation.library());
        if (!residence.isStarted() && !belongsToLauncher()) {
            throw mismatch(LaunchedRank.of(System.getenv()).orElseThrow(), "each process would be a job of its own");
        }
        return start(residence, onExit, null);
    }

    @Override
    public Optional<String> obstacle(int ranks) {
        return vendor instanceof HydraVendor
                        || Residence.of(installation.library()).isStarted()
                        || (ranks == 1 && belongsToLauncher())
                ? Optional.empty()
                : Optional.of(vendor.title() + " can take part only in a job that has started on it");
    }

    @Override
    public Backend join(Runnable onExit, RunningJob job) {
        Residence residence = Residence.of(installation.library());
        if (residence.isStarted() || !(vendor instanceof HydraVendor hydra)) {
            return start(residence, onExit, job);
        }
        BiConsumer<String, Object> bridge = WireUp.prepare(access, job, hydra.onOneHost());
        residence.finaliseWith(bridge);
        try {
            return start(residence, onExit, job);
        } finally {
            bridge.accept(PmiBridge.MEETING, "");
        }
    }

    private boolean belongsToLauncher() {
        return LaunchedRank.of(System.getenv())
                .map(launched -> vendor.joins(
                        launched, System.getenv(), installation.library().path()))
                .orElse(true);
    }

    private Backend start(Residence residence, Runnable onExit, @Nullable RunningJob job) {
        Optional<LaunchedRank> launched = job == null ? LaunchedRank.of(System.getenv()) : Optional.empty();
        try {
            Library library = new Library(vendor, installation, access);
            NativeBackend backend = CompletableFuture.supplyAsync(
                            () -> {
                                initialise(library, residence);
                                return new NativeBackend(library, residence, onExit);
                            },
                            residence.mainThread())
                    .join();
            int size = backend.world().size();
            if (launched.isPresent() && launched.get().size() != size) {
                backend.close();
                throw mismatch(launched.get(), "the library sees a job of " + size);
            }
            return backend;
        } catch (CompletionException | FfiException e) {
            Throwable cause = e instanceof CompletionException && e.getCause() != null ? e.getCause() : e;
            throw cause instanceof Failure failure ? failure : unavailable("could not start: " + cause, cause);
        }
    }

    private void initialise(Library library, Residence residence) {
        Functions c = library.c;
        int multiple = library.intValue(Constant.MPI_THREAD_MULTIPLE);
        if (library.askInt(c::MPI_Finalized) != 0) {
            throw unavailable("has been finalised, and cannot start twice; restart the JVM", null);
        }
        if (library.askInt(c::MPI_Initialized) == 0) {
            Runnable init = () -> access.ffi()
                    .preservingSignals(() -> library.askInt(level -> c.MPI_Init_thread(0, 0, multiple, level)));
            if (library.quirks.contains(Quirk.KEEPS_SEGMENT_NAME)) {
                Segments.unlinkAfter(init);
            } else {
                init.run();
            }
            residence.finaliseAtExit(
                    library.askInt(rank -> c.MPI_Comm_rank(library.value(Constant.MPI_COMM_WORLD), rank)));
        }
        if (library.askInt(c::MPI_Query_thread) != multiple) {
            throw unavailable(
                    "runs without MPI_THREAD_MULTIPLE; let Backplane initialise it, and use a build that has threads",
                    null);
        }
        long errorsReturn = library.value(Constant.MPI_ERRORS_RETURN);
        library.check(c.MPI_Comm_set_errhandler(library.value(Constant.MPI_COMM_WORLD), errorsReturn));
        library.check(c.MPI_Comm_set_errhandler(library.value(Constant.MPI_COMM_SELF), errorsReturn));
    }

    private Failure mismatch(LaunchedRank launched, String consequence) {
        String own = installation.launcher().map(Object::toString).orElse("the library's own launcher");
        String remedy = launched.launcher() == LaunchedRank.Launcher.SLURM
                ? "give srun --mpi=pmix for Open MPI and --mpi=pmi2 for the MPICH family, or use " + own
                : "use " + own + ", or select the launcher's own library";
        return unavailable(
                "does not belong to " + launched.launcher() + ", which started " + launched.size() + " ranks: "
                        + consequence + "; " + remedy,
                null);
    }

    private Failure unavailable(String problem, @Nullable Throwable cause) {
        return new Failure(
                ErrorClass.UNAVAILABLE,
                installation.release() + " (" + installation.library().path() + ") " + problem,
                cause);
    }
}
