package org.backplane.mpi.core;

import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Failure;
import org.jspecify.annotations.Nullable;

/**
 * The ranks of a file, on a communicator of their own. They compare notes around each collective call of the library,
 * which would leave the others waiting for good if one stayed away, and tells only some of them of a failure.
 */
final class FileTeam {
    // A rank's notes.
    private static final int OPERATION = 0;
    private static final int FAILED = 1;
    private static final int FIRST = 2;
    private static final int SECOND = 3;
    private static final int NOTES = 4;

    final int rank;
    final int size;

    private final Communicator ranks;
    private final long[] own = new long[NOTES];
    private final long[] all;
    private final Span<Long> sent = Span.of(own);
    private final Span<Long> received;

    /** Takes the communicator over. */
    FileTeam(Communicator ranks) {
        this.ranks = ranks;
        this.rank = ranks.rank();
        this.size = ranks.size();
        this.all = new long[NOTES * size];
        this.received = Span.of(all);
    }

    /** Does some work, and fails on all ranks if it has failed on any. */
    void together(String operation, Runnable work) {
        agree(operation, attempt(work), 0, 0);
    }

    /** What went wrong in some work, or null. Nothing that a bad argument causes may keep a rank from the others. */
    static @Nullable Failure attempt(Runnable work) {
        try {
            work.run();
            return null;
        } catch (Failure failure) {
            return failure;
        } catch (NullPointerException missing) {
            return new Failure(ErrorClass.ARGUMENT, "an argument is null", missing);
        }
    }

    /** Tells every rank two numbers, or fails on all if one has failed or is in another call. */
    void agree(String operation, @Nullable Failure failure, long first, long second) {
        if (!exchange(operation, failure != null, first, second)) {
            throw new Failure(
                    ErrorClass.FILE,
                    "another rank is in a different collective call on the file, or is closing it;"
                            + " all ranks must make the same calls in the same order",
                    failure);
        }
        for (int peer = 0; peer < size; peer++) {
            if (all[peer * NOTES + FAILED] != 0) {
                Verdict.share(ranks, failure, peer, "on rank " + peer + " of the file, ");
            }
        }
    }

    /** Waits until all ranks are closing the file. Their other collective calls fail meanwhile. */
    void awaitClosers() {
        while (!exchange("close", false, 0, 0)) {
            Thread.onSpinWait();
        }
    }

    /** The first number that a rank has told. */
    long first(int peer) {
        return all[peer * NOTES + FIRST];
    }

    long second(int peer) {
        return all[peer * NOTES + SECOND];
    }

    /** The largest of the second numbers. */
    long highest() {
        long highest = Long.MIN_VALUE;
        for (int peer = 0; peer < size; peer++) {
            highest = Math.max(highest, second(peer));
        }
        return highest;
    }

    /** Fails, on all ranks alike, unless their first numbers are equal. */
    void requireSame(String what) {
        for (int peer = 1; peer < size; peer++) {
            if (first(peer) != first(0)) {
                throw new Failure(
                        ErrorClass.ARGUMENT,
                        "ranks 0 and " + peer + " differ in " + what + "; all ranks must give the same");
            }
        }
    }

    void close() {
        ranks.close();
    }

    private boolean exchange(String operation, boolean failed, long first, long second) {
        own[OPERATION] = operation.hashCode();
        own[FAILED] = failed ? 1 : 0;
        own[FIRST] = first;
        own[SECOND] = second;
        ranks.allGather(sent, received);
        for (int peer = 0; peer < size; peer++) {
            if (all[peer * NOTES + OPERATION] != own[OPERATION]) {
                return false;
            }
        }
        return true;
    }
}
