package org.backplane.mpi.spi;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A provider's non-blocking operation. It is completed once, within the call that starts it or within
 * {@link Backend#poll(Transfer)}; by then a receive has been described, and the provider has finished with the span.
 */
@ConsumerType
public abstract class Transfer extends Envelope {
    /** A send that has completed within the call that started it. It is shared, so such a send costs no object. */
    public static final Transfer SENT = new Sent();

    private boolean complete;
    private boolean cancelled;
    private @Nullable Failure failure;

    protected Transfer() {}

    /** Completes the transfer, as withdrawn if {@code withdrawn}. */
    protected final void complete(boolean withdrawn) {
        cancelled = withdrawn;
        complete = true;
    }

    /** Completes the transfer with an error. */
    protected final void fail(Failure cause) {
        failure = cause;
        complete = true;
    }

    /** Makes a complete transfer pending, for another run. */
    protected final void reopen() {
        complete = false;
        cancelled = false;
        failure = null;
    }

    public final boolean isComplete() {
        return complete;
    }

    public final boolean isCancelled() {
        return cancelled;
    }

    public final @Nullable Failure failure() {
        return failure;
    }

    private static final class Sent extends Transfer {
        Sent() {
            complete(false);
        }
    }
}
