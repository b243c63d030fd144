package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/**
 * An epoch in which the targets take no part (section 11.5.3). Some libraries serve it only while the target is in an
 * MPI call.
 *
 * @param <T> the Java class of one element's value
 */
@ProviderType
public interface LockEpoch<T> extends Epoch<T> {
    /** The verbs that return a request. */
    AsyncAccess<T> async();

    /** Completes all operations so far, here and at their targets. */
    void flush();

    /** As {@link #flush()}, for the operations on one target. */
    void flush(int target);

    /** Completes all operations so far on this side: results have arrived, and spans can be used again. */
    void flushLocal();

    /** As {@link #flushLocal()}, for the operations on one target. */
    void flushLocal(int target);
}
