package org.backplane.gpu.core;

import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.backplane.diagnosis.Holding;
import org.backplane.diagnosis.Inventory;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Feature;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.Version;

/** The services of one provider: its {@link Gpu}, and each {@link Device} that works. */
final class Offer implements Inventory {
    private final Fleet fleet;

    /** By site, by fleet for the whole, and by this for the inventory. Whoever removes one unregisters it. */
    private final Map<Object, ServiceRegistration<?>> registrations = new ConcurrentHashMap<>();

    /** By the service object that each has been given. */
    private final Map<Object, Owner> owners = new ConcurrentHashMap<>();

    Offer(GpuProvider provider, HostAccess access, int hostRank, @Nullable String account) {
        this.fleet = new Fleet(provider, access, hostRank, account, site -> withdrawLost());
    }

    void register(BundleContext context, Map<String, Object> properties) {
        registrations.put(this, context.registerService(Inventory.class, this, null));
        for (Site site : fleet.sites()) {
            ServiceFactory<Device> factory = new PerBundle<>(List.of(site), owner -> new CoreDevice(site, owner));
            registrations.put(site, context.registerService(Device.class, factory, describe(site.info, properties)));
        }
        ServiceFactory<Gpu> factory = new PerBundle<>(fleet.sites(), fleet::gpu);
        registrations.put(fleet, context.registerService(Gpu.class, factory, FrameworkUtil.asDictionary(properties)));
        // A consumer may have lost a device before its registration was noted.
        withdrawLost();
    }

    /** Consumers are deactivated first, and may still read their data back. */
    void end() {
        withdraw(fleet);
        fleet.sites().forEach(this::withdraw);
        withdraw(this);
        fleet.close();
    }

    @Override
    public List<Holding> holdings() {
        return owners.values().stream()
                .flatMap(owner -> owner.holdings(fleet.sites()).stream())
                .toList();
    }

    private void withdrawLost() {
        fleet.sites().stream().filter(Site::isLost).forEach(this::withdraw);
        if (fleet.sites().stream().allMatch(Site::isLost)) {
            withdraw(fleet);
        }
    }

    private void withdraw(Object key) {
        ServiceRegistration<?> registration = registrations.remove(key);
        if (registration != null) {
            registration.unregister();
        }
    }

    private static Dictionary<String, Object> describe(DeviceInfo info, Map<String, Object> shared) {
        Map<String, Object> properties = new HashMap<>(shared);
        properties.put(Device.INDEX, info.index());
        properties.put(Device.VENDOR, info.vendor());
        properties.put(Device.NAME, info.name());
        properties.put(Device.MEMORY, info.memoryBytes());
        properties.put(
                Device.FEATURES, info.features().stream().map(Feature::name).toArray(String[]::new));
        info.computeLevel()
                .ifPresent(level -> properties.put(Device.COMPUTE_LEVEL, new Version(level.major(), level.minor(), 0)));
        return FrameworkUtil.asDictionary(properties);
    }

    private final class PerBundle<S> implements ServiceFactory<S> {
        private final List<Site> sites;
        private final Function<Owner, S> view;

        PerBundle(List<Site> sites, Function<Owner, S> view) {
            this.sites = sites;
            this.view = view;
        }

        @Override
        public S getService(Bundle bundle, ServiceRegistration<S> registration) {
            Owner owner = new Owner(String.valueOf(bundle.getSymbolicName()));
            S service = view.apply(owner);
            owners.put(service, owner);
            return service;
        }

        @Override
        public void ungetService(Bundle bundle, ServiceRegistration<S> registration, S service) {
            Objects.requireNonNull(owners.remove(service)).release(sites);
        }
    }
}
