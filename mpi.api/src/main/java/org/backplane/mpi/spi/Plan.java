package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** A library's own persistent operation. It is used by one thread at a time, and never alongside a poll. */
@ConsumerType
public interface Plan {
    /** Starts a run, when the last one is complete. It may give the same transfer each time. */
    Transfer start();

    /** Frees the operation, when its last run is complete. */
    void free();
}
