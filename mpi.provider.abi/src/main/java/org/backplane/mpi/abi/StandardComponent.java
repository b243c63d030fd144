package org.backplane.mpi.abi;

import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.libmpi.ProviderServices;
import org.backplane.mpi.spi.MpiProvider;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Offers a library with the standard ABI for as long as there is a way to call C. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = {"objectClass:List<String>=org.backplane.mpi.spi.MpiProvider", "mpi.provider=abi"},
        uses = MpiProvider.class)
public final class StandardComponent {
    private final ProviderServices services;

    @Activate
    public StandardComponent(BundleContext context, @Reference HostAccess access) {
        this.services = new ProviderServices(context, access, new Standard());
    }

    @Deactivate
    void deactivate() {
        services.close();
    }
}
