package org.backplane.mpi.libmpi;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.memory.host.HostAccess;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.JobStarter;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

/**
 * The services of one vendor's bundle: a candidate; once that is loaded, a diagnosis; and the provider and its starter
 * if a library is found.
 */
public final class ProviderServices implements AutoCloseable, MpiCandidate {
    private static final String KIND = "mpi";

    private final BundleContext context;
    private final HostAccess access;
    private final Vendor vendor;
    private final Optional<Path> prefix;
    private final Places places;
    private final Deque<ServiceRegistration<?>> registrations = new ArrayDeque<>();

    /** By the path of the library. */
    private final Map<Path, MpiProvider> providers = new HashMap<>();

    private @Nullable MpiProvider usual;
    private boolean settled;
    private boolean closed;

    /** Registers the services. No library is initialised until a consumer uses it. */
    public ProviderServices(BundleContext context, HostAccess access, Vendor vendor) {
        this.context = context;
        this.access = access;
        this.vendor = vendor;
        this.prefix =
                Optional.ofNullable(context.getProperty(MpiProvider.PREFIX)).map(Path::of);
        this.places = prefix.map(folder -> Places.in(folder, vendor, System.getenv()))
                .orElseGet(() -> Places.anywhere(vendor, System.getenv()));
        register(MpiCandidate.class, this, properties(places.expectedRanking(), vendor.usualDynamics()));
        if (!Boolean.parseBoolean(context.getProperty(MpiCandidate.ON_DEMAND))) {
            load();
        }
    }

    /** Withdraws the services. MPI stays initialised, for the next provider that wants it. */
    @Override
    public synchronized void close() {
        settled = true;
        closed = true;
        usual = null;
        while (!registrations.isEmpty()) {
            registrations.pop().unregister();
        }
    }

    @Override
    public synchronized boolean load() {
        if (!settled) {
            settled = true;
            Discovery discovery = discovery(places);
            usual = discovery.find().map(found -> offer(found, found.ranking())).orElse(null);
            if (usual == null) {
                String problem = notFound(prefix) + "\n" + String.join("\n", discovery.tried());
                register(
                        Diagnosis.class,
                        new Diagnosis.Unavailable(KIND, vendor.name(), problem, vendor.remedy()),
                        Map.of());
            }
        }
        return usual != null;
    }

    @Override
    public synchronized MpiProvider provide(Optional<Path> folder) {
        if (closed) {
            throw new Failure(ErrorClass.UNAVAILABLE, "its bundle has been stopped");
        }
        if (folder.isEmpty() && load()) {
            return Objects.requireNonNull(usual);
        }
        Places where = folder.map(given -> Places.in(given, vendor, System.getenv()))
                .orElseGet(() -> Places.anywhere(vendor, System.getenv()));
        // It has been asked for by name, so it must not be preferred for its ranking afterwards.
        Discovery discovery = discovery(where);
        return discovery
                .find()
                .map(found -> offer(found, Math.min(found.ranking(), vendor.ranking() - 1)))
                .orElseThrow(() -> new Failure(
                        ErrorClass.UNAVAILABLE, notFound(folder) + discovery.faults() + "; " + vendor.remedy()));
    }

    private Discovery discovery(Places where) {
        // Every vendor uses hwloc, which would list the OpenCL devices, and PoCL then takes 15 signals.
        access.ffi().setEnvironment("HWLOC_COMPONENTS", "-opencl", false);
        vendor.environment().forEach((name, value) -> access.ffi().setEnvironment(name, value, false));
        return new Discovery(vendor, access, where);
    }

    private String notFound(Optional<Path> folder) {
        return "no " + vendor.title() + " library was found"
                + folder.map(given -> " in " + given).orElse("");
    }

    private MpiProvider offer(Installation installation, int ranking) {
        MpiProvider known = providers.get(installation.library().path());
        if (known != null) {
            return known;
        }
        String library = installation.library().path().toString();
        Release release = installation.release();
        Map<String, Object> properties = properties(ranking, vendor.dynamics(release, System.getenv()));
        properties.put(Mpi.VENDOR, release.product());
        properties.put(Mpi.VERSION, release.version());
        properties.put(Mpi.LIBRARY, library);
        JobStarter starter = installation
                .launcher()
                .map(launcher -> vendor.starter(launcher, release))
                .orElse(job -> {
                    throw new Failure(
                            ErrorClass.UNAVAILABLE,
                            "no mpirun is installed beside " + library + "; " + vendor.remedy());
                });
        register(Diagnosis.class, new Diagnosis.Available(KIND, vendor.name(), library, release.toString()), Map.of());
        // A library without its launcher makes way for the next provider, unless it has been asked for.
        if (installation.launcher().isPresent()
                || context.getProperty(MpiProvider.PREFIX) != null
                || vendor.name().equals(context.getProperty(MpiProvider.PREFERRED))) {
            register(JobStarter.class, starter, properties);
        }
        MpiProvider provider = new NativeProvider(vendor, installation, access);
        providers.put(installation.library().path(), provider);
        register(MpiProvider.class, provider, properties);
        return provider;
    }

    /** What is known before the library is loaded. */
    private Map<String, Object> properties(int ranking, Set<Feature> dynamics) {
        Map<String, Object> properties = new HashMap<>();
        properties.put(Mpi.PROVIDER, vendor.name());
        Set<Feature> features = EnumSet.of(Feature.NATIVE, Feature.MULTI_HOST, Feature.FILES, Feature.WINDOWS);
        features.addAll(dynamics);
        properties.put(Mpi.FEATURES, Feature.property(features.toArray(Feature[]::new)));
        properties.put(Constants.SERVICE_RANKING, ranking);
        return properties;
    }

    private synchronized <S> void register(Class<S> type, S service, Map<String, Object> properties) {
        registrations.push(context.registerService(type, service, FrameworkUtil.asDictionary(properties)));
    }
}
