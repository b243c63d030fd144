package org.backplane.mpi.spi;

import org.backplane.mpi.Mpi;
import org.osgi.annotation.versioning.ProviderType;
import org.osgi.framework.Bundle;

/** The service that gives the consumer API on a provider of the caller's own, which no other bundle can find. */
@ProviderType
public interface Seclusion {
    /**
     * Takes a provider into use.
     *
     * @param name what messages call the provider
     * @param user the bundle through which the classes of received objects resolve
     */
    Use open(String name, MpiProvider provider, Bundle user);

    /** One provider's use. */
    @ProviderType
    interface Use extends AutoCloseable {
        Mpi mpi();

        /** Does what stopping the consumer's bundle, and then the provider's, does in a framework. */
        @Override
        void close();
    }
}
