package org.backplane.mpi.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiProvider;

/** One rank's {@link Mpi} on a plain class path, where there is no service registry to get it from. */
public final class Standalone implements AutoCloseable {
    private final Engagement engagement;
    private final Consumer consumer;

    /** Uses a provider, which messages call by {@code name}, and which has these features. */
    public Standalone(String name, MpiProvider provider, Feature... features) {
        this.engagement = new Engagement(
                Map.of(Mpi.PROVIDER, name, Mpi.FEATURES, Feature.property(features)),
                List.of(),
                provider,
                Optional::empty,
                null);
        this.consumer = new Consumer(engagement, Optional::empty);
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
