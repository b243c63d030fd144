package org.backplane.mpi.core;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.Seclusion;

/** One rank's {@link Mpi} on a provider that is in no service registry, as on a plain class path. */
public final class Standalone implements Seclusion.Use {
    private final Engagement engagement;
    private final Consumer consumer;

    /** Uses a provider, which messages call by {@code name}, and which has these features. */
    public Standalone(String name, MpiProvider provider, Feature... features) {
        this(name, provider, Optional::empty, features);
    }

    Standalone(String name, MpiProvider provider, Supplier<Optional<ClassLoader>> loader, Feature... features) {
        this.engagement = new Engagement(
                Map.of(Mpi.PROVIDER, name, Mpi.FEATURES, Feature.property(features)),
                List.of(),
                provider,
                Optional::empty,
                Optional::empty,
                null);
        this.consumer = new Consumer(engagement, loader);
    }

    @Override
    public Mpi mpi() {
        return consumer;
    }

    @Override
    public void close() {
        consumer.release();
        engagement.end();
    }
}
