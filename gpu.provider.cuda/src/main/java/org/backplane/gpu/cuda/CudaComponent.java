package org.backplane.gpu.cuda;

import java.util.Map;
import java.util.Optional;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.host.HostAccess;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers a diagnosis, and the provider if there is a driver with a device. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = {"objectClass:List<String>=org.backplane.gpu.spi.GpuProvider", "gpu.provider=cuda"},
        uses = GpuProvider.class)
public final class CudaComponent {
    private static final String KIND = "gpu";

    /** Above OpenCL, which may offer the same devices with less. */
    private static final int RANKING = 200;

    private final ServiceRegistration<Diagnosis> diagnosis;
    private @Nullable ServiceRegistration<GpuProvider> provider;

    @Activate
    public CudaComponent(BundleContext context, @Reference HostAccess access) {
        this.diagnosis = context.registerService(Diagnosis.class, offer(context, access), null);
    }

    @Deactivate
    void deactivate() {
        if (provider != null) {
            provider.unregister();
        }
        diagnosis.unregister();
    }

    private Diagnosis offer(BundleContext context, HostAccess access) {
        Optional<String> nvrtc = Optional.ofNullable(context.getProperty(NvrtcSearch.PROPERTY))
                .or(() -> Optional.ofNullable(System.getenv(NvrtcSearch.VARIABLE)))
                .filter(name -> !name.isBlank());
        try {
            Driver driver = Driver.start(access, Driver.LIBRARY);
            String library = driver.library().toString();
            provider = context.registerService(
                    GpuProvider.class,
                    new CudaProvider(driver, new NvrtcSearch(nvrtc, System.getenv())),
                    FrameworkUtil.asDictionary(Map.of(
                            Gpu.PROVIDER,
                            CudaProvider.NAME,
                            Gpu.LIBRARY,
                            library,
                            Constants.SERVICE_RANKING,
                            RANKING)));
            return new Diagnosis.Available(KIND, CudaProvider.NAME, library, "CUDA " + driver.release());
        } catch (Unusable e) {
            return new Diagnosis.Unavailable(KIND, CudaProvider.NAME, String.valueOf(e.getMessage()), e.remedy());
        } catch (Failure e) {
            return new Diagnosis.Unavailable(
                    KIND,
                    CudaProvider.NAME,
                    "the driver cannot describe its devices: " + e.detail(),
                    Driver.INVESTIGATE);
        }
    }
}
