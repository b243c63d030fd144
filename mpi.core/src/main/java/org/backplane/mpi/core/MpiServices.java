package org.backplane.mpi.core;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.backplane.diagnosis.Departure;
import org.backplane.diagnosis.Inventory;
import org.backplane.diagnosis.Observer;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Liaison;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ProgramLauncher;
import org.backplane.mpi.spi.Seclusion;
import org.backplane.mpi.spi.ThreadStarter;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.annotation.bundle.Requirement;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Registers an {@link Mpi} service for each provider, and while there is any, one that follows the preferred. */
@Component(
        service = {},
        configurationPid = Mpi.CONFIGURATION)
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=org.backplane.mpi.Mpi", uses = Mpi.class)
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=org.backplane.mpi.spi.Seclusion",
        uses = Seclusion.class)
// A resolver takes one provider, and cannot know what the machine has. This one works everywhere.
@Requirement(
        namespace = "osgi.service",
        filter = "(&(objectClass=org.backplane.mpi.spi.MpiProvider)(mpi.provider=local))",
        effective = "active")
public final class MpiServices {
    private final BundleContext context;
    private final Roster roster;
    private final Holders holders;
    private final ServiceRegistration<Inventory> inventory;
    private final ServiceRegistration<Seclusion> seclusion;
    private final AtomicReference<@Nullable Following> following = new AtomicReference<>();
    private final Map<MpiProvider, Offer> offers = new ConcurrentHashMap<>();

    /** By service: the providers, and the candidates, which may not have been loaded. */
    private final Map<Object, Features> installed = new ConcurrentHashMap<>();

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable ProgramLauncher launcher;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Liaison liaison;

    @Activate
    public MpiServices(BundleContext context, Map<String, Object> configuration) {
        this.context = context;
        this.roster = new Roster(context.getProperty(MpiProvider.PREFERRED));
        this.holders = new Holders(context);
        this.inventory = context.registerService(Inventory.class, holders, null);
        this.seclusion = context.registerService(Seclusion.class, new Secluded(), null);
        configure(configuration);
    }

    @Deactivate
    void deactivate() {
        seclusion.unregister();
        inventory.unregister();
    }

    @Modified
    void configure(Map<String, Object> configuration) {
        // Keys of a configuration have no letter case, and an editor may have put a byte order mark before the first.
        roster.configure(configuration.entrySet().stream()
                .filter(entry -> entry.getKey().matches("(?i)\\P{ASCII}*provider"))
                .map(entry -> String.valueOf(entry.getValue()))
                .findFirst()
                .orElse(""));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addProvider(MpiProvider provider, ServiceReference<MpiProvider> reference, Map<String, Object> properties) {
        Departure.anticipate(context, reference.getBundle());
        Map<String, Object> published = new HashMap<>(properties);
        published.keySet().removeIf(key -> !key.startsWith("mpi.") && !key.equals(Constants.SERVICE_RANKING));
        Features features = Features.of(properties);
        installed.put(provider, features);
        if (features.provider().equals(context.getProperty(MpiProvider.PREFERRED))) {
            published.put(Constants.SERVICE_RANKING, Integer.MAX_VALUE - 1);
        }
        Engagement engagement = new Engagement(
                published,
                installed.values(),
                provider,
                () -> Optional.ofNullable(launcher),
                () -> Optional.ofNullable(liaison),
                context.getProperty(Observer.PROFILE));
        roster.add(provider, properties, engagement);
        // A plain reference must find this one first.
        follow(null);
        ServiceRegistration<Mpi> registration = context.registerService(
                Mpi.class, new PerBundle(engagement, holders), FrameworkUtil.asDictionary(published));
        offers.put(provider, new Offer(engagement, registration));
    }

    void removeProvider(MpiProvider provider, ServiceReference<MpiProvider> reference) {
        installed.remove(provider);
        Offer offer = offers.remove(provider);
        if (offer != null) {
            // Consumers are deactivated first, and may still use MPI to take their leave.
            offer.registration().unregister();
            roster.remove(provider);
            stopFollowing(offer.engagement());
            offer.engagement().end();
            // A first use of MPI may have settled on this provider meanwhile.
            stopFollowing(offer.engagement());
            Departure.prepare(context, reference.getBundle());
        }
    }

    private void stopFollowing(Engagement gone) {
        Following old = following.get();
        if (old != null && (old.follower.isOn(gone) || !roster.hasProvider())) {
            follow(old);
        }
    }

    /** Replaces the following service, unless another thread has. There is one for as long as there is a provider. */
    private void follow(@Nullable Following old) {
        Following next = roster.hasProvider() ? new Following(new Follower(roster, this::replaceIfOrphaned)) : null;
        if (following.compareAndSet(old, next)) {
            if (next != null) {
                next.registration.complete(context.registerService(
                        Mpi.class,
                        new PerBundle(next.follower, holders),
                        FrameworkUtil.asDictionary(
                                Map.of(Mpi.FOLLOWING, true, Constants.SERVICE_RANKING, Integer.MAX_VALUE))));
            }
            if (old != null) {
                old.withdraw();
            }
        }
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addCandidate(MpiCandidate candidate, Map<String, Object> properties) {
        installed.put(candidate, Features.of(properties));
        roster.add(candidate, properties, null);
    }

    void removeCandidate(MpiCandidate candidate) {
        installed.remove(candidate);
        roster.remove(candidate);
    }

    /** Ranks that are threads have features that the same provider lacks in a process that is one rank. */
    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addStarter(ThreadStarter starter, Map<String, Object> properties) {
        installed.put(starter, Features.of(properties));
    }

    void removeStarter(ThreadStarter starter) {
        installed.remove(starter);
    }

    private void replaceIfOrphaned() {
        Following old = following.get();
        if (old != null && old.follower.isOrphaned()) {
            follow(old);
        }
    }

    private static Supplier<Optional<ClassLoader>> loaderOf(Bundle bundle) {
        return () -> Optional.ofNullable(bundle.adapt(BundleWiring.class)).map(BundleWiring::getClassLoader);
    }

    private static final class Secluded implements Seclusion {
        @Override
        public Use open(String name, MpiProvider provider, Bundle user) {
            return new Standalone(name, provider, loaderOf(user));
        }
    }

    private record Offer(Engagement engagement, ServiceRegistration<Mpi> registration) {}

    private record Following(Follower follower, CompletableFuture<ServiceRegistration<Mpi>> registration) {
        Following(Follower follower) {
            this(follower, new CompletableFuture<>());
        }

        /** Unregisters the service, now or when the thread that is registering it has done so. */
        @SuppressWarnings("FutureReturnValueIgnored") // Nothing follows from it.
        void withdraw() {
            registration.thenAccept(ServiceRegistration::unregister);
        }
    }

    private record PerBundle(Source source, Holders holders) implements ServiceFactory<Mpi> {
        @Override
        public Mpi getService(Bundle bundle, ServiceRegistration<Mpi> registration) {
            return holders.add(bundle, new Consumer(source, loaderOf(bundle)));
        }

        @Override
        public void ungetService(Bundle bundle, ServiceRegistration<Mpi> registration, Mpi service) {
            holders.release((Consumer) service);
        }
    }
}
