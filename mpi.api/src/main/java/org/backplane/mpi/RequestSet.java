package org.backplane.mpi;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Requests that are waited on together (section 3.7.5), made by {@link Mpi#requests}. A set is for one thread at a
 * time.
 *
 * <p>A request leaves the set when the set reports it, so each is reported once, and the set can be filled again.
 * {@link Request#await()} on a reported request gives its status, or throws its failure, at once. Every wait can be
 * interrupted, as that method's can.
 */
@ProviderType
public interface RequestSet {
    /**
     * Adds a request.
     *
     * @return its index, which counts the requests added before it since the set was last empty
     */
    int add(Request request);

    /** The number of requests that have not been reported. */
    int size();

    default boolean isEmpty() {
        return size() == 0;
    }

    /**
     * Waits for every request, and empties the set.
     *
     * @throws MpiException the first failure, with any others suppressed, after all have completed
     */
    void awaitAll();

    /** As {@link #awaitAll()}, but false, with the set unchanged, if the time runs out first. */
    boolean awaitAll(Duration timeout);

    /** As {@link #awaitAll()}, but false at once, with the set unchanged, unless all have completed. */
    default boolean testAll() {
        return awaitAll(Duration.ZERO);
    }

    /**
     * Waits until one request has completed.
     *
     * @throws MpiException of class {@link ErrorClass#REQUEST} if the set is empty
     */
    Completion awaitAny();

    /** As {@link #awaitAny()}, but empty if the set is empty or the time runs out first. */
    Optional<Completion> awaitAny(Duration timeout);

    /** As {@link #awaitAny()}, but empty at once if none has completed. */
    default Optional<Completion> testAny() {
        return awaitAny(Duration.ZERO);
    }

    /** Waits until a request has completed, and reports all that have, by rising index. An empty set gives none. */
    List<Completion> awaitSome();

    /** As {@link #awaitSome()}, but gives none if the time runs out first. */
    List<Completion> awaitSome(Duration timeout);

    /** Reports the requests that have completed by now. */
    default List<Completion> testSome() {
        return awaitSome(Duration.ZERO);
    }

    /**
     * A request that has completed.
     *
     * @param index what {@link RequestSet#add} returned for it
     */
    record Completion(int index, Request request) {
        /**
         * The request's status.
         *
         * @throws MpiException if the operation has failed
         */
        public Status status() {
            return request.await();
        }
    }
}
