package org.backplane.mpi.relay;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.mpi.spi.Liaison;
import org.backplane.mpi.spi.Seclusion;
import org.backplane.mpi.workers.Workers;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers {@link Workers} if there is an installation to run them, and in their own job the {@link Liaison}. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = "objectClass:List<String>=org.backplane.mpi.workers.Workers",
        uses = Workers.class)
public final class WorkersComponent {
    private static final String KIND = "workers";
    private static final String PROVIDER = "relay";

    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    @Activate
    public WorkersComponent(BundleContext context, @Reference Seclusion seclusion) {
        String version = context.getBundle().getVersion().toString();
        String caller = context.getProperty(Liaison.CALLER);
        if (caller != null) {
            registrations.add(context.registerService(Liaison.class, new JobLiaison(Path.of(caller), version), null));
        }
        String home = context.getProperty(Workers.HOME);
        Optional<Installation> found = Installation.find(home);
        found.ifPresent(installation -> registrations.add(
                context.registerService(Workers.class, new PerBundle(installation, version, seclusion), null)));
        Diagnosis diagnosis = found.isPresent()
                ? new Diagnosis.Available(KIND, PROVIDER, found.get().home().toString(), "Backplane " + version)
                : new Diagnosis.Unavailable(
                        KIND,
                        PROVIDER,
                        home == null ? "The command backplane is not on the path" : home + " has no bin/backplane",
                        "Unpack Backplane's archive, and set the property " + Workers.HOME + " to its folder");
        registrations.add(context.registerService(Diagnosis.class, diagnosis, null));
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
    }

    private record PerBundle(Installation installation, String version, Seclusion seclusion)
            implements ServiceFactory<Workers> {
        @Override
        public Workers getService(Bundle bundle, ServiceRegistration<Workers> registration) {
            return new BundleWorkers(new RunningWorkers.Host(installation, version, seclusion, bundle));
        }

        @Override
        public void ungetService(Bundle bundle, ServiceRegistration<Workers> registration, Workers service) {
            ((BundleWorkers) service).release();
        }
    }
}
