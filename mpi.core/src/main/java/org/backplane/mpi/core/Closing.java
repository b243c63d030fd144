package org.backplane.mpi.core;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Combining;
import org.backplane.mpi.spi.Failure;

/**
 * The closes that wait for other ranks, of one file, or of one window and its epochs. Where an exception on this rank
 * alone has caused one, the others may never come. It is then made on another thread, and the exception goes on after a
 * short wait: to end the job, or to be caught, in which case the ranks still make the same calls in the same order.
 */
final class Closing {
    private static final int PATIENCE_SECONDS = 2;

    /** Looking at the stack takes longer than a fence, so a tight loop of epochs does it only this often. */
    private static final long LOOK_NANOS = 250_000;

    private final Guard guard;
    private final Vigil vigil;
    private volatile long nextLook = System.nanoTime();

    /** The last close that an exception has left behind. */
    private volatile CompletableFuture<?> behind = CompletableFuture.completedFuture(null);

    Closing(Guard guard) {
        this.guard = guard;
        this.vigil = guard.session.vigil;
    }

    /** Closes the file or the window itself. */
    void ofHandle(Runnable close) {
        run(Unwinding.isUnderWay(), close);
    }

    void ofEpoch(Runnable close) {
        boolean unwinding = false;
        if (System.nanoTime() - nextLook >= 0 || !behind.isDone()) {
            unwinding = Unwinding.isUnderWay();
            nextLook = unwinding ? nextLook : System.nanoTime() + LOOK_NANOS;
        }
        run(unwinding, close);
    }

    /** Waits for the closes that have been left behind, whose failures nobody is there to hear. */
    void catchUp() {
        CompletableFuture<?> last = behind;
        if (!last.isDone()) {
            last.handle((result, failure) -> this).join();
        }
    }

    private void run(boolean unwinding, Runnable close) {
        try {
            Combining.refuseIfInside();
        } catch (Failure refusal) {
            throw guard.failed("close", refusal);
        }
        if (unwinding) {
            runAside(close);
            return;
        }
        try (Vigil.Wait wait = vigil.begin(guard)) {
            catchUp();
            close.run();
        }
    }

    private void runAside(Runnable close) {
        CompletableFuture<?> closed = behind.handleAsync(
                (result, failure) -> {
                    close.run();
                    return this;
                },
                task -> Daemons.named("backplane-close", task).start());
        try {
            closed.get(vigil.patience(PATIENCE_SECONDS), TimeUnit.NANOSECONDS);
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof RuntimeException known ? known : new CompletionException(failed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw leave(closed);
        } catch (TimeoutException e) {
            throw leave(closed);
        }
    }

    private RuntimeException leave(CompletableFuture<?> closed) {
        behind = closed;
        vigil.leftBehind(closed);
        return guard.failed(
                "close",
                new Failure(
                        ErrorClass.OTHER,
                        "an exception is leaving the block, and not all ranks of the " + guard + " have come; this"
                                + " close goes on in the background, so do not rely on what it completes"));
    }
}
