package org.backplane.launcher;

import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;

/** As for {@code java}, a plain program lasts until all its threads but the daemons have ended. */
final class ProgramThreads {
    private ProgramThreads() {}

    /** Runs {@code main} on a thread of that name, and waits for those that it starts unless it throws. */
    static void run(Callable<?> main, ClassLoader loader) throws ExecutionException, InterruptedException {
        ThreadGroup group = new ThreadGroup("main");
        FutureTask<?> task = new FutureTask<>(main);
        Thread first = new Thread(group, task, "main");
        first.setDaemon(false);
        first.setContextClassLoader(loader);
        first.start();
        task.get();
        await(thread -> group.parentOf(thread.getThreadGroup()));
    }

    /** Waits until no other thread that is not a daemon matches. */
    static void await(Predicate<Thread> counts) throws InterruptedException {
        while (true) {
            Optional<Thread> other = Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> !thread.isDaemon() && !thread.equals(Thread.currentThread()))
                    .filter(counts)
                    .findAny();
            if (other.isEmpty()) {
                return;
            }
            other.get().join();
        }
    }
}
