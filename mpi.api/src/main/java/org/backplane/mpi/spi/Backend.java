package org.backplane.mpi.spi;

import org.backplane.mpi.Environment;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One rank's use of a provider. Both {@code poll} methods, {@link #cancel} and {@link #abandon} never wait for a peer,
 * and are called by one thread at a time, alongside any calls on channels.
 */
@ConsumerType
public interface Backend {
    /** The context of all ranks. It is asked for once. */
    Context world();

    /** The context of this rank alone. It is asked for once. */
    Context self();

    int maxTag();

    /** How other jobs are reached. It is asked for once. */
    default Dynamics dynamics() {
        return new Dynamics() {};
    }

    /** It is thread-safe. */
    Environment environment();

    /**
     * The size in bytes below which the provider may fail to report that a rank's message to itself was too long for a
     * receive that was already posted, unless the send is synchronous. The core sends a copy of such a message in that
     * mode.
     */
    default int uncheckedToSelfBelow() {
        return 0;
    }

    /** Makes progress, and completes a pending transfer if it has finished. */
    void poll(Transfer transfer);

    /** As {@link #poll(Transfer)}, for a range of transfers, in which any may be complete already, or repeated. */
    void poll(Transfer[] transfers, int from, int to);

    /**
     * Waits between two polls, if transfers advance without being polled. Any number of threads may call this,
     * alongside all other calls. It returns when a poll would complete the transfer, when that has been completed or
     * abandoned, when the thread is interrupted, or when the time is up; and it may return sooner.
     *
     * @param nanos the most time to wait, or {@link Long#MAX_VALUE} for no limit
     * @return false, at once, if this provider must be polled instead
     */
    default boolean await(Transfer transfer, long nanos) {
        return false;
    }

    /** As {@link #await(Transfer, long)}, for any one in a range. Those that this provider did not make are ignored. */
    default boolean await(Transfer[] transfers, int from, int to, long nanos) {
        return false;
    }

    /** Asks for a pending receive to be withdrawn. It still completes when it is polled. */
    void cancel(Transfer receive);

    /** Gives up on a pending transfer. Its memory is never released, and the provider keeps it reachable. */
    void abandon(Transfer transfer);

    /** Ends the whole job. Any thread may call this at any time. */
    void abort(int status);

    /** Releases this back end, after every context has been freed. MPI stays initialised. */
    void close();
}
