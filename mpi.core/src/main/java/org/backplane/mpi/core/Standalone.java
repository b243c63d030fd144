package org.backplane.mpi.core;

import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiProvider;

/** One rank's {@link Mpi} on a plain class path, where there is no service registry to get it from. */
public final class Standalone implements AutoCloseable {
    private final Engagement engagement;
    private final Consumer consumer;

    /** Uses a provider, which messages call by {@code name}. */
    public Standalone(String name, MpiProvider provider) {
        this.engagement = new Engagement(name, provider);
        this.consumer = new Consumer(engagement);
    }

    public Mpi mpi() {
        return consumer;
    }

    /** Does what stopping the consumer's bundle, and then the provider's, does in a framework. */
    @Override
    public void close() {
        consumer.release();
        engagement.end();
    }
}
