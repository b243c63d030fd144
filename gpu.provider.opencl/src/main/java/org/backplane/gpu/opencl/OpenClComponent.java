package org.backplane.gpu.opencl;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Consumer;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers OpenCL for as long as there is a way to call C: always a diagnosis, and the provider if it has a device. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = {"objectClass:List<String>=org.backplane.gpu.spi.GpuProvider", "gpu.provider=opencl"},
        uses = GpuProvider.class)
public final class OpenClComponent {
    /** Below CUDA's, which drives the same GPU better. */
    private static final int RANKING = 10;

    private final Deque<ServiceRegistration<?>> registrations = new ArrayDeque<>();

    @Activate
    public OpenClComponent(BundleContext context, @Reference HostAccess access) {
        Consumer<Diagnosis> publish =
                diagnosis -> registrations.push(context.registerService(Diagnosis.class, diagnosis, null));
        OpenClProvider.find(access, OpenClProvider.LOADER, publish).ifPresent(provider -> {
            Map<String, Object> properties = Map.of(
                    Gpu.PROVIDER,
                    OpenClProvider.NAME,
                    Gpu.LIBRARY,
                    provider.path(),
                    Constants.SERVICE_RANKING,
                    RANKING);
            registrations.push(
                    context.registerService(GpuProvider.class, provider, FrameworkUtil.asDictionary(properties)));
        });
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
    }
}
