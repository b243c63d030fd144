package org.backplane.mpi.core;

import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;
import org.jspecify.annotations.Nullable;

/** A transfer that a thread of the core's does by blocking calls. No back end knows it. */
final class Errand extends Transfer implements Runnable {
    private final LongSupplier work;
    private final Guard.Call call;
    private long moved;
    private @Nullable Failure outcome;
    private volatile boolean finished;

    /** {@code work} returns the bytes for the status, and {@code call} is ended after it. */
    Errand(LongSupplier work, Guard.Call call) {
        this.work = work;
        this.call = call;
    }

    /** Runs errands in order, on a thread that lives only while there are some. */
    static Executor runner() {
        return new ThreadPoolExecutor(
                0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> Daemons.named("backplane-file", task));
    }

    @Override
    public void run() {
        try (call) {
            moved = work.getAsLong();
        } catch (Failure failure) {
            outcome = failure;
        } catch (RuntimeException | OutOfMemoryError e) {
            outcome = new Failure(ErrorClass.OTHER, e.toString(), e);
        } finally {
            finished = true;
        }
    }

    /** Completes the transfer if its work has finished. It is called where a back end would be polled. */
    void collect() {
        if (!finished) {
            return;
        }
        if (outcome != null) {
            fail(outcome);
        } else {
            describe(Mpi.NO_RANK, Mpi.ANY_TAG, moved);
            complete(false);
        }
    }
}
