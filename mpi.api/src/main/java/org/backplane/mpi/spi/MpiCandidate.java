package org.backplane.mpi.spi;

import java.nio.file.Path;
import java.util.Optional;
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

    /**
     * Loads a provider for a job to move to, and registers it if that is new.
     *
     * @param prefix the folder of an installation; without it, the one that {@link #load()} finds, or else any
     * @throws Failure that says why there is none
     */
    MpiProvider provide(Optional<Path> prefix);
}
