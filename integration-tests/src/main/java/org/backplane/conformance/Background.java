package org.backplane.conformance;

import static org.backplane.conformance.Expectations.eventually;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Work on a thread of its own, which does not keep the JVM alive if it hangs.
 *
 * @param <T> the result
 */
public final class Background<T> {
    private final FutureTask<T> task;
    private final Thread thread;

    private Background(Callable<T> work) {
        task = new FutureTask<>(work);
        thread = new Thread(task, "conformance");
        thread.setDaemon(true);
        thread.start();
    }

    /** Starts work that has a result. */
    public static <T> Background<T> call(Callable<T> work) {
        return new Background<>(work);
    }

    /** Starts work that has no result. */
    public static Background<Boolean> run(Runnable work) {
        return call(() -> {
            work.run();
            return true;
        });
    }

    /** Waits until the work is inside a method of the given name, or has ended. */
    public Background<T> reach(String method) {
        eventually(
                "a call of " + method,
                () -> task.isDone()
                        || Arrays.stream(thread.getStackTrace())
                                .anyMatch(frame -> frame.getMethodName().equals(method)));
        return this;
    }

    public boolean isDone() {
        return task.isDone();
    }

    public void interrupt() {
        thread.interrupt();
    }

    /** Gives the work's result, or throws what it threw. */
    public T await() {
        return await(Expectations.PATIENCE);
    }

    T await(Duration limit) {
        try {
            return task.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException wrapper) {
            throw unwrap(wrapper);
        } catch (TimeoutException late) {
            throw new Hung(limit, thread);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new AssertionError("interrupted while waiting for another thread", interrupted);
        }
    }

    static RuntimeException unwrap(Exception wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        }
        return wrapper.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(wrapper);
    }

    /** Its stack trace is that of the thread that hangs. */
    static final class Hung extends AssertionError {
        private static final long serialVersionUID = 1L;

        Hung(Duration limit, Thread thread) {
            super("still running after " + limit.toSeconds() + " s");
            setStackTrace(thread.getStackTrace());
        }
    }
}
