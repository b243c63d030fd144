package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Something of a provider's that all its ranks close together, such as a window or a file. Exactly one of these methods
 * is called, once, when no other call on the handle is under way.
 */
@ConsumerType
public interface JointHandle {
    /** Frees the handle, which may wait for the other ranks. Its transfers are all complete. */
    void free();

    /**
     * Gives the handle up, without waiting for a peer and without failing. Its transfers may still be pending, and be
     * polled. Memory that the library may still touch is never released, and the provider keeps it reachable.
     */
    void abandon();
}
