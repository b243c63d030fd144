package org.backplane.mpi.mpich;

import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.libmpi.ProviderServices;
import org.backplane.mpi.spi.MpiProvider;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers MPICH or Intel MPI for as long as there is a way to call C. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = {"objectClass:List<String>=org.backplane.mpi.spi.MpiProvider", "mpi.provider=mpich"},
        uses = MpiProvider.class)
public final class MpichComponent {
    private final ProviderServices services;

    @Activate
    public MpichComponent(BundleContext context, @Reference HostAccess access) {
        this.services = new ProviderServices(context, access, new Mpich());
    }

    @Deactivate
    void deactivate() {
        services.close();
    }
}
