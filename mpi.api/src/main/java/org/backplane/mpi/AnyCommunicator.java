package org.backplane.mpi;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What a {@link Communicator} and an {@link Intercommunicator} have in common: ranks, and a space of messages that no
 * other communicator's traffic can enter (chapter 6).
 *
 * <p>Once it is closed, every call that would communicate throws an {@link MpiException} of class
 * {@link ErrorClass#COMMUNICATOR}.
 */
@ProviderType
public interface AnyCommunicator extends PointToPoint, Collectives, Configurable, AutoCloseable {
    /** This process's rank in {@link #group()}. */
    int rank();

    /** The number of ranks in {@link #group()}. */
    int size();

    /** The ranks on this side. */
    Group group();

    /** The verbs that start an operation and return its request at once. */
    Operations<Request> async();

    /**
     * The verbs that only prepare an operation, which can then be started any number of times. Preparing a collective
     * operation is itself collective, and may wait for the other ranks.
     */
    Operations<PersistentRequest> persistent();

    /** Makes a communicator with the same ranks and topology, and messages of its own. Collective. */
    AnyCommunicator duplicate();

    /** As {@link #duplicate()}, with {@linkplain #setHints hints} in place of those of this communicator. */
    AnyCommunicator duplicate(Map<String, String> hints);

    /** Starts to {@link #duplicate()}, and returns at once. Collective. */
    Duplication<? extends AnyCommunicator> startDuplicate();

    /** The verbs for strings, records and other serialisable values. */
    ObjectMessages objects();

    Comparison compare(AnyCommunicator other);

    /** The name that error messages and debuggers show. A new communicator has the empty name. */
    String name();

    /**
     * Names the communicator on this rank.
     *
     * @param name up to 63 bytes in UTF-8, with no NUL
     */
    void setName(String name);

    /**
     * Ends the whole job at once, and does not return.
     *
     * @param status the job's exit status, from 1 to 255
     */
    void abort(int status);

    /**
     * Waits for the calls and requests under way, and then closes the communicator together with all its other ranks.
     * Two jobs that have disconnected every communicator between them can end without waiting for each other.
     */
    void disconnect();

    /** The service that this communicator came from. */
    Mpi mpi();

    /**
     * Releases the communicator, which every rank should do. It never waits: calls and requests under way complete as
     * usual. Closing again does nothing.
     */
    @Override
    void close();
}
