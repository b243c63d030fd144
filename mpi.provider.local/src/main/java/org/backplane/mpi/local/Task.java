package org.backplane.mpi.local;

import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** What a rank has started, and whichever thread finds it possible finishes. */
abstract class Task extends Transfer implements Condition {
    final Rank owner;

    private @Nullable Failure fault;
    private boolean withdrawn;
    private boolean polled;
    private volatile boolean finished;
    private volatile boolean abandoned;

    Task(Rank owner) {
        this.owner = owner;
    }

    /** Makes the task pending, also if it has run before. */
    final void begin() {
        reopen();
        fault = null;
        withdrawn = false;
        polled = false;
        finished = false;
    }

    /** Ends the task. Its owner may use it again at once, so the caller must not look at it afterwards. */
    void finish(@Nullable Failure failure) {
        fault = failure;
        finished = true;
        owner.room().wake();
    }

    final void withdraw() {
        withdrawn = true;
        finish(null);
    }

    /** Releases the threads that wait. The task stays where it is, so that its peers can still finish theirs. */
    final void abandon() {
        abandoned = true;
        owner.room().wake();
    }

    /** Waits as a blocking call does, and gives the failure, if any. */
    final @Nullable Failure await() {
        owner.room().await(this);
        return fault;
    }

    /** Makes progress, and completes the transfer if it has finished. Returns whether it is complete. */
    final boolean poll() {
        if (!finished) {
            // The receiver gets the first chance at a message, since it may need no copy in between.
            advance(polled ? Effort.HELP : Effort.OWN);
            polled = true;
        }
        if (!finished) {
            return false;
        }
        if (fault != null) {
            fail(fault);
        } else {
            complete(withdrawn);
        }
        return true;
    }

    @Override
    public boolean isMet() {
        return finished || abandoned;
    }
}
