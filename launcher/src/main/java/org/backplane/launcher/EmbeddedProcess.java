package org.backplane.launcher;

import java.io.IOException;
import java.lang.management.ThreadInfo;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.backplane.diagnosis.Observer;
import org.backplane.diagnosis.Profile;
import org.backplane.launcher.exit.RankExit;
import org.backplane.mpi.spi.Ending;
import org.backplane.mpi.spi.ThreadJob;

/** A JVM that is all the ranks of a job: its streams and its exit. */
final class EmbeddedProcess {
    static final String COMMAND = "internal-ranks";

    /** The file in the job's folder which tells the command that the user knows why the job has failed. */
    static final String EXPLAINED = "explained";

    private static final String WATCHER = "backplane-command-watch";
    private static final Duration WATCH_INTERVAL = Duration.ofMillis(200);

    /** How long shutdown hooks get when the job has failed. */
    private static final Duration HOOKS = Duration.ofSeconds(3);

    private EmbeddedProcess() {}

    /**
     * Returns the status with which to exit. The words after the first and the JVM's options are the number of ranks, a
     * folder, the command's process id, and a plan.
     */
    static int run(List<String> all) {
        List<String> words =
                all.stream().skip(1).dropWhile(word -> word.startsWith("-J")).toList();
        int ranks = Integer.parseInt(words.get(0));
        Scratch scratch = new Scratch(Path.of(words.get(1)));
        watchCommand(Long.parseLong(words.get(2)), scratch);
        StatusDesk.open(scratch.folder(), () -> RankStatus.ofThreads(ranks));
        try {
            explain(run(ranks, scratch.folder(), new PlainProgram(RankPlan.parse(words)).unpacked(scratch.folder())));
            return 0;
        } catch (Throwable thrown) {
            Problem problem = scratch.withShortages(Problem.of(thrown));
            problem.print();
            scratch.folder().resolve(EXPLAINED).toFile().mkdir();
            haltSoon(problem.status());
            return problem.status();
        }
    }

    static Ending run(int ranks, Path folder, RankPlan plan) throws IOException, InterruptedException {
        EmbeddedContainers containers = new EmbeddedContainers(folder.resolve("host"), plan.properties(), ranks);
        ThreadJob job = containers.job();
        SpawnedThreads spawned = new SpawnedThreads(containers, folder);
        job.spawnWith(spawned);
        RankExit.handleWith(status -> exit(job, status, spawned));
        try (RankStreams streams = new RankStreams(failure -> job.fail(0, Problem.ofOutput(failure)))) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                streams.close();
                if (Observer.isOn()) {
                    printProfile();
                }
            }));
            Ending ending = job.run(
                    rank -> {
                        RankStreams.enter(rank);
                        Rank.run(plan, containers.start(rank, job.provider(rank), folder.resolve("rank" + rank)));
                    },
                    EmbeddedProcess::keepsHouse);
            if (ending instanceof Ending.Aborted aborted) {
                throw failed(aborted.status(), spawned.name(aborted.rank()) + " has aborted it");
            }
            return ending;
        }
    }

    /** Each framework's account is its rank's number. */
    private static void printProfile() {
        ProfileTable table = new ProfileTable();
        Profile.rows().forEach(row -> table.add(new RankName("", Integer.parseInt(row.account())), row));
        table.print();
    }

    /** Whether a thread wakes from time to time only for the framework's own sake, and so never releases a rank. */
    private static boolean keepsHouse(ThreadInfo thread) {
        return switch (thread.getThreadName()) {
            case WATCHER, StatusDesk.THREAD, "backplane-staging-trimmer" -> true;
            // Its one timed task publishes a count of changes. Any other keeps it out of getTask.
            case "SCR Component Actor" ->
                Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("getTask"));
            default -> thread.getThreadName().matches("(fileinstall-|JFR ).*");
        };
    }

    /** Throws the problem, if the job has failed. */
    private static void explain(Ending ending) {
        if (ending instanceof Ending.Failed failed) {
            throw Problem.of(failed.cause());
        } else if (ending instanceof Ending.Deadlocked deadlocked) {
            throw Problem.cannotRun(deadlocked.report());
        }
    }

    /** As for a process: status 0 ends only the caller's rank, and any other ends the job. */
    private static void exit(ThreadJob job, int status, SpawnedThreads spawned) {
        Optional<Integer> rank = RankStreams.rank();
        if (rank.isEmpty()) {
            System.exit(status);
        } else if (status == 0) {
            RankRegistry.embedded().map(Enlistment::new).ifPresent(Enlistment::leave);
            job.leave(rank.get());
        } else {
            job.fail(rank.get(), failed(status, "System.exit was called on " + spawned.name(rank.get())));
        }
        new Semaphore(0).acquireUninterruptibly();
    }

    private static Problem failed(int status, String cause) {
        return new Problem(status, "the job failed with status " + status + ": " + cause + ".", false);
    }

    /** A command that was killed cannot end the ranks, or remove their folder. */
    private static void watchCommand(long command, Scratch scratch) {
        daemon(WATCHER, () -> {
            while (ProcessHandle.current()
                    .parent()
                    .filter(parent -> parent.pid() == command)
                    .isPresent()) {
                LockSupport.parkNanos(WATCH_INTERVAL.toNanos());
            }
            scratch.close();
            haltSoon(Problem.FAILURE);
            System.exit(Problem.FAILURE);
        });
    }

    private static void haltSoon(int status) {
        daemon("backplane-halt", () -> {
            Patience.pause(HOOKS);
            Runtime.getRuntime().halt(status);
        });
    }

    private static void daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }
}
