package org.backplane.mpi.openmpi;

import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.libmpi.ProviderServices;
import org.backplane.mpi.spi.MpiProvider;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers Open MPI for as long as there is a way to call C. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = {"objectClass:List<String>=org.backplane.mpi.spi.MpiProvider", "mpi.provider=openmpi"},
        uses = MpiProvider.class)
public final class OpenMpiComponent {
    private final ProviderServices services;

    @Activate
    public OpenMpiComponent(BundleContext context, @Reference HostAccess access) {
        this.services = new ProviderServices(context, access, new OpenMpi());
    }

    @Deactivate
    void deactivate() {
        services.close();
    }
}
