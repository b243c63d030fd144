package org.backplane.gpu.core;

import java.util.List;
import java.util.function.Consumer;
import org.backplane.diagnosis.Observer;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;
import org.jspecify.annotations.Nullable;

/** All the devices of one provider. It knows nothing of the service registry. */
public final class Fleet implements AutoCloseable {
    private final List<Site> sites;
    private final int hostRank;
    private final Observer observer;

    @SuppressWarnings("ThreadLocalUsage") // Each provider has its own current device.
    private final ThreadLocal<Integer> selected = new ThreadLocal<>();

    /** Takes a provider into use without a framework, as its tests do. */
    public Fleet(GpuProvider provider, HostAccess access) {
        this(provider, access, 0, null, site -> {});
    }

    Fleet(GpuProvider provider, HostAccess access, int hostRank, @Nullable String account, Consumer<Site> onLoss) {
        List<DeviceInfo> devices = provider.devices();
        this.observer = new Observer(account);
        this.sites = devices.stream()
                .map(info -> new Site(provider, info, access, observer, onLoss))
                .toList();
        this.hostRank = hostRank;
    }

    /** A view that lasts until the fleet is closed. */
    public Gpu gpu() {
        return gpu(new Owner("the application"));
    }

    Gpu gpu(Owner owner) {
        return new CoreGpu(sites, owner, selected, hostRank);
    }

    List<Site> sites() {
        return sites;
    }

    /** Makes everything stale, and frees it. */
    @Override
    public void close() {
        sites.forEach(Site::end);
        observer.close();
    }
}
