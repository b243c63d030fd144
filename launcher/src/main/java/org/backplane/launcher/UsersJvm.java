package org.backplane.launcher;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;

/** The framework of a JVM that the user has started with {@code java}, and whose {@code main} is not ours. */
final class UsersJvm {
    private UsersJvm() {}

    static Container startFramework() {
        try {
            // The framework's threads become daemons like their maker, and so do not count as the program's.
            Container container = CompletableFuture.supplyAsync(UsersJvm::start, work -> thread(work, true))
                    .join();
            watchMain();
            thread(() -> stopAfterProgram(container), false);
            return container;
        } catch (CompletionException e) {
            throw Problem.of(e.getCause() == null ? e : e.getCause());
        }
    }

    private static Container start() {
        Scratch storage = Place.inEnvironment()
                .map(place -> new ForeignLauncher(place).storage())
                .orElseGet(Scratch::create);
        Runtime.getRuntime().addShutdownHook(new Thread(storage::close));
        try {
            Container container = new Container(storage.folder(), Map.of(MpiCandidate.ON_DEMAND, "true"));
            new Providers(container).select(Mpi.class);
            return container;
        } catch (IOException e) {
            throw Problem.of(e);
        }
    }

    /** A rank whose {@code main} has thrown must not wait for the others, which may be waiting for it. */
    private static void watchMain() {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("main")) {
                Thread.UncaughtExceptionHandler usual = thread.getUncaughtExceptionHandler();
                thread.setUncaughtExceptionHandler((failed, thrown) -> {
                    System.setProperty(MpiProvider.FINALIZE, "false");
                    usual.uncaughtException(failed, thrown);
                    System.exit(Problem.FAILURE);
                });
            }
        }
    }

    /** A shutdown hook would be too late: MPI's own would take the rank for one that has left in mid-job. */
    private static void stopAfterProgram(Container container) {
        try {
            ProgramThreads.await(thread -> !thread.getName().equals("DestroyJavaVM"));
            container.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void thread(Runnable work, boolean daemon) {
        Thread thread = new Thread(work, "backplane-framework");
        thread.setDaemon(daemon);
        thread.start();
    }
}
