package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * An epoch of all ranks, which they begin and end together (section 11.5.1).
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface FenceEpoch<T> extends Epoch<T> {
    /** Completes every rank's operations and goes on, for the cost of one fence. Collective. */
    void fence(Assertion... assertions);

    /**
     * Ends the epoch on this rank without another fence, which all ranks may do after their last one.
     *
     * @throws MpiException and leaves the epoch open, if this rank has started an operation since that fence
     */
    void leave();

    /** Completes every rank's operations, and ends the epoch. Collective. */
    @Override
    void close();
}
