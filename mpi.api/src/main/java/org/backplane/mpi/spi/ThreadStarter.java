package org.backplane.mpi.spi;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes jobs whose ranks are threads of this JVM, as a {@link JobStarter} does for processes. The service carries the
 * properties that each rank's {@link MpiProvider} is to have.
 */
@ConsumerType
@FunctionalInterface
public interface ThreadStarter {
    /**
     * Makes the ranks, and starts none.
     *
     * @throws IllegalArgumentException if the provider cannot have so many
     */
    ThreadJob create(int ranks);
}
