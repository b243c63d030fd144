package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.backplane.diagnosis.Observer;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.launcher.exit.RankExit;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ThreadJob;
import org.backplane.mpi.spi.ThreadStarter;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Makes the frameworks of a JVM's embedded ranks. Each loads the programs' bundles for itself, so their static fields
 * are private to a rank.
 *
 * <p>The API packages are on the class path, so spans and providers can cross. The FFI and MPI providers run once, in a
 * host framework, and each rank is lent their services.
 */
final class EmbeddedContainers {
    /** The bundles that only the host starts. */
    private static final String HOST_ONLY = "org\\.backplane\\.(ffi|mpi)\\.provider\\.\\w+";

    /** What would give a rank a second MPI. */
    private static final List<Class<?>> NOT_LENT = List.of(MpiProvider.class, JobStarter.class);

    private final Container host;
    private final Map<String, Object> configuration = new HashMap<>();
    private final Map<String, Object> providerProperties;
    private final ThreadJob job;

    EmbeddedContainers(Path storage, Map<String, String> properties, int ranks) throws IOException {
        configuration.putAll(properties);
        host = new Container(storage, configuration);
        ServiceReference<ThreadStarter> starter = new Providers(host).select(ThreadStarter.class);
        providerProperties = FrameworkUtil.asMap(starter.getProperties());
        job = host.service(starter).orElseThrow().create(ranks);
        configuration.put(
                Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                Home.sharedPackages() + "," + RankExit.class.getPackageName());
    }

    ThreadJob job() {
        return job;
    }

    Container start(int rank, MpiProvider provider, Path storage) throws IOException, InvalidSyntaxException {
        Map<String, Object> own = new HashMap<>(configuration);
        own.put(GpuProvider.HOST_RANK, Integer.toString(rank));
        if (host.context().getProperty(Observer.PROFILE) != null) {
            own.put(Observer.PROFILE, Integer.toString(rank));
        }
        Container container = new Container(storage, own, bundle -> !isHostOnly(bundle));
        BundleContext context = container.context();
        context.registerService(WeavingHook.class, new ExitWeaver(), null);
        new Lender(context).open();
        context.registerService(MpiProvider.class, provider, FrameworkUtil.asDictionary(providerProperties));
        return container;
    }

    private static boolean isHostOnly(Bundle bundle) {
        return bundle.getSymbolicName().matches(HOST_ONLY);
    }

    /** Whether all frameworks share a service's type, and ranks may have it. */
    private static boolean isLent(String type) {
        try {
            return !NOT_LENT.contains(Class.forName(type, false, Main.class.getClassLoader()));
        } catch (ClassNotFoundException privateToTheHost) {
            return false;
        }
    }

    /** Shows the host's services in a rank's framework for as long as they last. None is fetched until it is used. */
    private final class Lender extends ServiceTracker<Object, ServiceRegistration<?>> {
        private final BundleContext borrower;

        Lender(BundleContext borrower) throws InvalidSyntaxException {
            super(host.context(), FrameworkUtil.createFilter("(objectClass=org.backplane.*)"), null);
            this.borrower = borrower;
        }

        @Override
        public @Nullable ServiceRegistration<?> addingService(ServiceReference<Object> reference) {
            String[] types = (String[]) reference.getProperty(Constants.OBJECTCLASS);
            return isHostOnly(reference.getBundle()) && Arrays.stream(types).allMatch(EmbeddedContainers::isLent)
                    ? borrower.registerService(types, new Loan(context, reference), reference.getProperties())
                    : null;
        }

        @Override
        public void removedService(ServiceReference<Object> reference, ServiceRegistration<?> registration) {
            try {
                registration.unregister();
            } catch (IllegalStateException rankHasEnded) {
                close();
            }
        }
    }

    private record Loan(BundleContext host, ServiceReference<Object> reference) implements ServiceFactory<Object> {
        @Override
        public Object getService(Bundle bundle, ServiceRegistration<Object> registration) {
            return host.getService(reference);
        }

        @Override
        public void ungetService(Bundle bundle, ServiceRegistration<Object> registration, Object service) {
            // The host keeps the service until the JVM ends, since other ranks may be about to use it.
        }
    }
}
