package org.backplane.launcher;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers how the ranks have ended, and names the cause if the job has failed. */
final class Verdict {
    private static final int SIGNALLED = 128;
    private static final int LAST_SIGNAL = 31;
    private static final int KILLED = SIGNALLED + 9;

    private final SortedSet<RankName> exited = new TreeSet<>();
    private @Nullable Problem reported;
    private @Nullable Problem child;
    private @Nullable RankName lost;
    private @Nullable String victim;
    private boolean cutShort;

    /** Only the first failure counts; later ones tend to follow from it. */
    synchronized void failed(Problem problem) {
        if (reported == null && lost == null) {
            reported = problem;
        }
    }

    /** A spawned process has ended with an error. The launcher may have killed others before this is known. */
    synchronized void childFailed(Problem problem) {
        child = problem;
    }

    synchronized void calledExit(RankName rank) {
        exited.add(rank);
    }

    /** The rank's process has ended without a word. */
    synchronized void vanished(RankName rank) {
        cutShort |= !exited.contains(rank);
        if (lost == null && reported == null && exited.isEmpty()) {
            lost = rank;
        }
    }

    /** Names who has got the signal, if one has ended the job, where the rank that has vanished first may not have. */
    synchronized void victimIs(String process) {
        victim = process;
    }

    synchronized boolean isCutShort() {
        return cutShort;
    }

    static boolean isSignal(int status) {
        return status > SIGNALLED && status <= SIGNALLED + LAST_SIGNAL;
    }

    /** Whether the launcher's own account of a job with this status would add nothing. A crash's may say why. */
    synchronized boolean explains(int status) {
        return reported != null
                || child != null
                || (status != 0 && (lost == null ? !exited.isEmpty() : status == KILLED));
    }

    /** Empty if the job has succeeded. */
    synchronized Optional<Problem> problem(int launcherStatus) {
        // When one rank exits with 0 in mid-job, Hydra kills the others and reports success.
        int status = launcherStatus == 0 && cutShort ? Problem.FAILURE : launcherStatus;
        if (reported == null && child != null) {
            return Optional.of(child);
        }
        if (reported != null || status == 0) {
            return Optional.ofNullable(reported);
        }
        String text = "the job failed with status " + status;
        if (isSignal(status) && (lost != null || (victim != null && exited.isEmpty()))) {
            text += ": " + (victim != null ? victim : lost) + " was killed by signal " + (status - SIGNALLED);
        } else if (lost != null) {
            text += "; " + lost + " was the first to end";
        } else if (!exited.isEmpty()) {
            text += ": System.exit was called on "
                    + exited.stream().map(RankName::toString).collect(joining(", "));
        }
        return Optional.of(new Problem(status, text + ".", false));
    }
}
