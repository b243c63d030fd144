package org.backplane.launcher;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.UsageException;
import org.backplane.mpi.spi.Failure;

/** Why the command or a rank cannot go on: a message for the user, and an exit status. */
final class Problem extends RuntimeException {
    static final int FAILURE = 1;
    static final int WRONG_CALL = 2;

    private static final String BROKEN_PIPE = "Broken pipe";
    private static final int SIGPIPE_STATUS = 141;

    private static final long serialVersionUID = 1L;

    private final int status;
    private final String text;
    private final boolean common;

    /** With {@code common}, every rank is expected to have this problem, and one of them tells it. */
    Problem(int status, String text, boolean common) {
        super(text, null, false, false);
        this.status = status;
        this.text = text.stripTrailing();
        this.common = common;
    }

    static Problem wrongCall(String text) {
        return new Problem(WRONG_CALL, text, true);
    }

    static Problem cannotRun(String text) {
        return new Problem(FAILURE, text, true);
    }

    /** Explains what was thrown outside a program. */
    static Problem of(Throwable thrown) {
        if (thrown instanceof Problem problem) {
            return problem;
        }
        if (thrown instanceof Failure || thrown instanceof MpiException) {
            return cannotRun(String.valueOf(thrown.getMessage()));
        }
        return cannotRun(thrown instanceof IOException ? thrown.toString() : trace(thrown));
    }

    /** Explains a failed write to standard output. */
    static Problem ofOutput(IOException failure) {
        int status = BROKEN_PIPE.equals(failure.getMessage()) ? SIGPIPE_STATUS : FAILURE;
        return new Problem(status, "cannot write to standard output: " + failure.getMessage(), false);
    }

    /** Explains what a program has thrown. */
    static Problem onRank(int rank, Throwable thrown) {
        return thrown instanceof UsageException
                ? wrongCall(String.valueOf(thrown.getMessage()))
                : new Problem(FAILURE, "rank " + rank + " failed: " + trace(thrown), false);
    }

    /** Names the spawned program that has this problem, unless the title is empty. */
    Problem in(String title) {
        return title.isEmpty() ? this : new Problem(status, "in " + title + ", " + text, common);
    }

    int status() {
        return status;
    }

    String text() {
        return text;
    }

    boolean isCommon() {
        return common;
    }

    void print() {
        System.err.println("backplane: " + text);
    }

    private static String trace(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }
}
