package org.backplane.mpi.core;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ProgramLauncher;
import org.backplane.mpi.spi.ThreadStarter;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Registers an {@link Mpi} service for each provider, for as long as that provider is there. */
@Component(service = {})
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=org.backplane.mpi.Mpi", uses = Mpi.class)
public final class MpiServices {
    private final BundleContext context;
    private final Map<MpiProvider, Offer> offers = new ConcurrentHashMap<>();

    /** By service: the providers, and the candidates, which may not have been loaded. */
    private final Map<Object, Features> installed = new ConcurrentHashMap<>();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable ProgramLauncher launcher;

    @Activate
    public MpiServices(BundleContext context) {
        this.context = context;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addProvider(MpiProvider provider, Map<String, Object> properties) {
        Map<String, Object> published = new HashMap<>(properties);
        published.keySet().removeIf(key -> !key.startsWith("mpi.") && !key.equals(Constants.SERVICE_RANKING));
        Features features = Features.of(properties);
        installed.put(provider, features);
        if (features.provider().equals(context.getProperty(MpiProvider.PREFERRED))) {
            published.put(Constants.SERVICE_RANKING, Integer.MAX_VALUE);
        }
        Engagement engagement =
                new Engagement(features, installed.values(), provider, () -> Optional.ofNullable(launcher));
        ServiceRegistration<Mpi> registration =
                context.registerService(Mpi.class, new PerBundle(engagement), FrameworkUtil.asDictionary(published));
        offers.put(provider, new Offer(engagement, registration));
    }

    void removeProvider(MpiProvider provider) {
        installed.remove(provider);
        Offer offer = offers.remove(provider);
        if (offer != null) {
            // Consumers are deactivated first, and may still use MPI to take their leave.
            offer.registration().unregister();
            offer.engagement().end();
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCandidate(MpiCandidate candidate, Map<String, Object> properties) {
        installed.put(candidate, Features.of(properties));
    }

    void removeCandidate(MpiCandidate candidate) {
        installed.remove(candidate);
    }

    /** Ranks that are threads have features that the same provider lacks in a process that is one rank. */
    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addStarter(ThreadStarter starter, Map<String, Object> properties) {
        installed.put(starter, Features.of(properties));
    }

    void removeStarter(ThreadStarter starter) {
        installed.remove(starter);
    }

    private record Offer(Engagement engagement, ServiceRegistration<Mpi> registration) {}

    private record PerBundle(Engagement engagement) implements ServiceFactory<Mpi> {
        @Override
        public Mpi getService(Bundle bundle, ServiceRegistration<Mpi> registration) {
            return new Consumer(
                    engagement,
                    () -> Optional.ofNullable(bundle.adapt(BundleWiring.class)).map(BundleWiring::getClassLoader));
        }

        @Override
        public void ungetService(Bundle bundle, ServiceRegistration<Mpi> registration, Mpi service) {
            ((Consumer) service).release();
        }
    }
}
