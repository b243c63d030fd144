package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.MpiProvider;

/**
 * Runs ranks as threads of one new JVM. The command's own will not do: it has none of the user's options, and is set up
 * to start fast and not to compute.
 */
record EmbeddedLaunch(int ranks, List<String> jvmOptions, RankPlan plan) {
    private static final String PROVIDER = "local";

    private static final int CONTROL_C = 130;
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** Whether the user has asked for embedded ranks. */
    boolean isChosen() {
        return PROVIDER.equals(
                plan.properties().getOrDefault(MpiProvider.PREFERRED, System.getProperty(MpiProvider.PREFERRED, "")));
    }

    /** Whether the user has asked for no provider, and no native one works. If so, the user is told. */
    boolean standsIn(Container container) {
        boolean needed = Stream.of(MpiProvider.PREFERRED, MpiProvider.PREFIX, Selection.FFI_PROPERTY)
                        .allMatch(choice -> container.context().getProperty(choice) == null)
                && new Providers(container).find(JobStarter.class).isEmpty();
        if (needed) {
            System.err.println(
                    "backplane: no native MPI was found, so the ranks are threads of one JVM (--mpi local).");
        }
        return needed;
    }

    /** Returns the job's status. */
    int run() throws IOException, InterruptedException {
        Scratch scratch = Scratch.create();
        Process jvm = new ProcessBuilder(command(scratch.folder())).inheritIO().start();
        AtomicBoolean interrupted = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            interrupted.set(true);
            jvm.destroy();
            Patience.until(() -> !jvm.isAlive(), GRACE);
            jvm.destroyForcibly();
            scratch.close();
        }));
        int status = jvm.waitFor();
        boolean explained = interrupted.get() || Files.exists(scratch.folder().resolve(EmbeddedProcess.EXPLAINED));
        if (status != 0 && status != CONTROL_C && !explained) {
            throw new Problem(status, "the job failed with status " + status + ".", false);
        }
        return status;
    }

    private List<String> command(Path folder) {
        List<String> words = new ArrayList<>(Home.command(EmbeddedProcess.COMMAND, jvmOptions));
        words.addAll(List.of(Integer.toString(ranks), folder.toString()));
        words.add(Long.toString(ProcessHandle.current().pid()));
        words.add(RankPlan.PROPERTY + MpiProvider.PREFERRED + "=" + PROVIDER);
        words.addAll(plan.words());
        return words;
    }
}
