package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * One rank's use of a provider. {@link #poll}, {@link #cancel} and {@link #abandon} never wait for a peer, and are
 * called by one thread at a time, alongside any calls on channels.
 */
@ConsumerType
public interface Backend {
    /** The context of all ranks. It is asked for once. */
    Context world();

    /** The context of this rank alone. It is asked for once. */
    Context self();

    int maxTag();

    /** Makes progress, and completes those of the first {@code count} transfers, all pending, that have finished. */
    void poll(Transfer[] transfers, int count);

    /** Asks for a pending receive to be withdrawn. It still completes through {@link #poll}. */
    void cancel(Transfer receive);

    /** Gives up on a pending transfer. Its memory is never released, and the provider keeps it reachable. */
    void abandon(Transfer transfer);

    /** Ends the whole job. Any thread may call this at any time. */
    void abort(int status);

    /** Releases this back end, after every context has been freed. MPI stays initialised. */
    void close();
}
