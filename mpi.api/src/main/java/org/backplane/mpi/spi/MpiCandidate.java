package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * A provider that may work, once its library has been loaded. Loading takes time and memory and cannot be undone, so a
 * job loads only the best candidate that works.
 *
 * <p>The service carries the properties {@code mpi.provider} and {@code mpi.features}, and the ranking that the
 * provider is expected to have. A provider that has nothing to load registers none.
 */
@ConsumerType
public interface MpiCandidate {
    /**
     * The framework or system property that, if it is {@code true}, makes each candidate wait for {@link #load()}.
     * Without it a candidate loads itself as soon as its bundle starts.
     */
    String ON_DEMAND = "org.backplane.mpi.ondemand";

    /**
     * Registers the provider's diagnosis, and its other services if it works. Only the first call does anything.
     *
     * @return whether the provider works
     */
    boolean load();
}
