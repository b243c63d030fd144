package org.backplane.gpu.core;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.backplane.diagnosis.Departure;
import org.backplane.diagnosis.Observer;
import org.backplane.gpu.Device;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;
import org.osgi.annotation.bundle.Capability;
import org.osgi.annotation.bundle.Requirement;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Registers the services of each provider, for as long as that provider is there. */
@Component(service = {})
@Capability(namespace = "osgi.service", attribute = "objectClass:List<String>=org.backplane.gpu.Gpu", uses = Gpu.class)
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=org.backplane.gpu.Device",
        uses = Device.class)
@Requirement(
        namespace = "osgi.service",
        filter = "(objectClass=org.backplane.gpu.spi.GpuProvider)",
        effective = "active")
public final class GpuServices {
    private final BundleContext context;
    private final HostAccess access;
    private final Map<GpuProvider, Offer> offers = new ConcurrentHashMap<>();

    @Activate
    public GpuServices(BundleContext context, @Reference HostAccess access) {
        this.context = context;
        this.access = access;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addProvider(GpuProvider provider, Map<String, Object> properties) {
        Departure.anticipate(context, FrameworkUtil.getBundle(provider.getClass()));
        Map<String, Object> published = new HashMap<>(properties);
        published.keySet().removeIf(key -> !key.startsWith("gpu.") && !key.equals(Constants.SERVICE_RANKING));
        if (String.valueOf(properties.get(Gpu.PROVIDER)).equals(context.getProperty(GpuProvider.PREFERRED))) {
            published.put(Constants.SERVICE_RANKING, Integer.MAX_VALUE);
        }
        Offer offer = new Offer(
                provider,
                access,
                HostRank.of(context.getProperty(GpuProvider.HOST_RANK), System.getenv()),
                context.getProperty(Observer.PROFILE));
        offers.put(provider, offer);
        offer.register(context, published);
    }

    void removeProvider(GpuProvider provider) {
        Offer offer = offers.remove(provider);
        if (offer != null) {
            offer.end();
            Departure.prepare(context, FrameworkUtil.getBundle(provider.getClass()));
        }
    }
}
