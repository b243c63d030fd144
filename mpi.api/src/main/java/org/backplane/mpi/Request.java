package org.backplane.mpi;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An operation under way (section 3.7). Received data can be used once a method here, or in a {@link RequestSet}, has
 * reported completion.
 *
 * <p>A completed request needs no closing, and keeps giving the same status, or throwing the same failure. A send that
 * is dropped is still delivered, and its memory is let go when later requests are made on its communicator. Several
 * threads may wait on one request, and a virtual thread that waits lets go of its carrier.
 */
@ProviderType
public interface Request {
    /** Waits for all of several requests, as {@link RequestSet#awaitAll()} does. */
    static void awaitAll(Request... requests) {
        if (requests.length > 0) {
            requests[0].mpi().requests(requests).awaitAll();
        }
    }

    /**
     * Waits until the operation completes.
     *
     * @throws MpiException if it has failed; or of class {@link ErrorClass#INTERRUPTED}, and then it goes on
     */
    Status await();

    /** As {@link #await()}, but empty if the time runs out first. The operation then goes on. */
    Optional<Status> await(Duration timeout);

    /** As {@link #await()}, but empty at once if the operation has not completed. */
    Optional<Status> test();

    /**
     * Asks for a receive to be withdrawn, also while another thread waits on it. It must still be waited on: its status
     * tells whether it was {@linkplain Status#cancelled() cancelled}, or had matched a message already. A send always
     * goes on, since libraries cannot be relied on to withdraw one.
     */
    void cancel();

    /**
     * A future of what {@link #await()} gives or throws. While any such future is outstanding, one thread of
     * Backplane's polls the requests; dependent actions never run on it. Cancelling the future {@linkplain #cancel()
     * cancels} the request.
     */
    CompletableFuture<Status> toFuture();

    /** The service that this request came from. */
    Mpi mpi();
}
