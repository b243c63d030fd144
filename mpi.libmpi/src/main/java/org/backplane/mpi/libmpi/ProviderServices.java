package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Dictionary;
import java.util.Map;
import java.util.Optional;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.LaunchedRank;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/** The services of one vendor's bundle: always a diagnosis, and the provider and its starter if a library is found. */
public final class ProviderServices implements AutoCloseable {
    private static final String KIND = "mpi";

    /** Puts the vendor whose launcher started this process ahead of all others. */
    private static final int OWN_LAUNCHER_BONUS = 1000;

    private final BundleContext context;
    private final Deque<ServiceRegistration<?>> registrations = new ArrayDeque<>();

    /** Looks for the vendor's library, without initialising it, and registers the services. */
    public ProviderServices(BundleContext context, HostAccess access, Vendor vendor) {
        this.context = context;
        vendor.environment().forEach((name, value) -> access.ffi().setEnvironment(name, value, false));
        String prefix = context.getProperty(MpiProvider.PREFIX);
        Discovery discovery = new Discovery(vendor, access, System.getenv());
        Optional<Installation> found = prefix == null ? discovery.anywhere() : discovery.in(Path.of(prefix));
        if (found.isPresent()) {
            offer(vendor, found.get(), access);
        } else {
            String problem = "no " + vendor.title() + " library was found" + (prefix == null ? "" : " in " + prefix)
                    + "\n" + String.join("\n", discovery.tried());
            register(Diagnosis.class, new Diagnosis.Unavailable(KIND, vendor.name(), problem, vendor.remedy()), null);
        }
    }

    /** Withdraws the services. MPI stays initialised, for the next provider that wants it. */
    @Override
    public void close() {
        while (!registrations.isEmpty()) {
            registrations.pop().unregister();
        }
    }

    private void offer(Vendor vendor, Installation installation, HostAccess access) {
        String library = installation.library().path().toString();
        boolean ownLauncher = LaunchedRank.of(System.getenv())
                .filter(launched -> vendor.joins(launched, System.getenv()))
                .isPresent();
        Dictionary<String, Object> properties = FrameworkUtil.asDictionary(Map.of(
                Mpi.PROVIDER,
                vendor.name(),
                Mpi.VENDOR,
                vendor.title(),
                Mpi.VERSION,
                installation.version(),
                Mpi.LIBRARY,
                library,
                Mpi.FEATURES,
                new String[] {"native"},
                Constants.SERVICE_RANKING,
                vendor.ranking() + (ownLauncher ? OWN_LAUNCHER_BONUS : 0)));
        String version = vendor.title() + " " + installation.version();
        register(Diagnosis.class, new Diagnosis.Available(KIND, vendor.name(), library, version), null);
        register(JobStarter.class, vendor.starter(installation), properties);
        register(MpiProvider.class, new NativeProvider(vendor, installation, access), properties);
    }

    private <S> void register(Class<S> type, S service, @Nullable Dictionary<String, Object> properties) {
        registrations.push(context.registerService(type, service, properties));
    }
}
