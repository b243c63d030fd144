package org.backplane.mpi.junit;

import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.core.Standalone;
import org.backplane.mpi.local.EmbeddedJob;
import org.backplane.mpi.spi.Ending;
import org.backplane.mpi.spi.ThreadJob;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Runs a test's body in an embedded job, and turns the job's end into the test's. */
final class RankedTest {
    /** How long ranks that are busy outside MPI get to notice that their job has failed. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Pattern RUNNER_THREAD = Pattern.compile("(surefire|junit)-.*");
    private static final Pattern RUNNER_CLASS = Pattern.compile(
            "(org\\.junit|org\\.apache\\.maven|(worker\\.)?org\\.gradle|com\\.intellij|org\\.eclipse\\.jdt)\\..*");

    private RankedTest() {}

    static void run(int size, Consumer<Mpi> body) throws Throwable {
        ThreadJob job = new EmbeddedJob(size);
        List<Standalone> ranks = IntStream.range(0, size)
                .mapToObj(rank -> new Standalone(EmbeddedJob.PROVIDER, job.provider(rank), EmbeddedJob.features()))
                .toList();
        Ending ending;
        try {
            ending = job.run(rank -> body.accept(ranks.get(rank).mpi()), RankedTest::belongsToRunner);
        } finally {
            job.stop(PATIENCE);
            ranks.forEach(Standalone::close);
        }
        if (ending instanceof Ending.Failed failed) {
            throw explain(failed.cause(), "rank " + failed.rank() + " of " + size);
        } else if (ending instanceof Ending.Aborted aborted) {
            throw new AssertionFailedError(
                    "rank " + aborted.rank() + " of " + size + " aborted the job with status " + aborted.status());
        } else if (ending instanceof Ending.Deadlocked deadlocked) {
            throw new AssertionFailedError(deadlocked.report());
        }
    }

    /** Names the rank, and keeps what tools show: the place, and the two values of a comparison. */
    private static Throwable explain(Throwable cause, String rank) {
        if (cause instanceof TestAbortedException) {
            return cause;
        }
        String message = rank + ": "
                + (cause instanceof AssertionError && cause.getMessage() != null ? cause.getMessage() : cause);
        Throwable explained;
        if (cause instanceof AssertionFailedError compared
                && compared.isExpectedDefined()
                && compared.isActualDefined()) {
            explained = new AssertionFailedError(message, compared.getExpected(), compared.getActual(), cause);
        } else {
            explained = cause instanceof AssertionError
                    ? new AssertionFailedError(message, cause)
                    : new RuntimeException(message, cause);
        }
        explained.setStackTrace(cause.getStackTrace());
        return explained;
    }

    /** A test runner's own thread has none of the user's code on its stack. */
    private static boolean belongsToRunner(ThreadInfo thread) {
        List<String> classes = Arrays.stream(thread.getStackTrace())
                .map(StackTraceElement::getClassName)
                .filter(name -> !name.matches("(java|jdk|sun)\\..*"))
                .toList();
        return classes.stream().allMatch(RUNNER_CLASS.asMatchPredicate())
                && (!classes.isEmpty()
                        || RUNNER_THREAD.matcher(thread.getThreadName()).matches());
    }
}
