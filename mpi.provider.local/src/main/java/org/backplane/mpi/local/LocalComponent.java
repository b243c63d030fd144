package org.backplane.mpi.local;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.mpi.Feature;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.LaunchedRank;
import org.backplane.mpi.spi.MpiProvider;
import org.backplane.mpi.spi.ThreadStarter;
import org.osgi.annotation.bundle.Capability;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Offers a job of one rank to the framework that it runs in, and larger jobs to whoever will run their ranks. */
@Component(service = {})
@Capability(
        namespace = "osgi.service",
        attribute = {"objectClass:List<String>=org.backplane.mpi.spi.MpiProvider", "mpi.provider=local"},
        uses = MpiProvider.class)
public final class LocalComponent {
    private static final String KIND = "mpi";
    private static final String LIBRARY = "threads of one JVM";

    /** Below every native provider, and below one that states no ranking. */
    private static final int RANKING = -100;

    private final BundleContext context;
    private final List<ServiceRegistration<?>> registrations = new ArrayList<>();

    @Activate
    public LocalComponent(BundleContext context) {
        this.context = context;
        register(
                ThreadStarter.class,
                EmbeddedJob::new,
                properties(Stream.concat(Stream.of(EmbeddedJob.features()), Stream.of(Feature.SPAWN))
                        .toArray(Feature[]::new)));
        Optional<LaunchedRank> launched = LaunchedRank.of(System.getenv()).filter(rank -> rank.size() > 1);
        if (launched.isPresent()) {
            String problem = "This process is one of " + launched.get().size() + " that "
                    + launched.get().launcher() + " has started, and each would be a job of its own";
            String remedy =
                    "Use that launcher's own MPI library, or start the ranks with: backplane run --mpi local -n RANKS";
            register(Diagnosis.class, new Diagnosis.Unavailable(KIND, EmbeddedJob.PROVIDER, problem, remedy), Map.of());
        } else {
            String version = "Backplane " + context.getBundle().getVersion();
            register(Diagnosis.class, new Diagnosis.Available(KIND, EmbeddedJob.PROVIDER, LIBRARY, version), Map.of());
            // Any bundle may use this rank at any time, so it is never known to be stuck.
            register(MpiProvider.class, new EmbeddedJob(1).provider(0), properties(Feature.COLLECTIVE_CHECKS));
        }
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
    }

    private Map<String, Object> properties(Feature... features) {
        return Map.of(
                Mpi.PROVIDER,
                EmbeddedJob.PROVIDER,
                Mpi.VENDOR,
                "Backplane",
                Mpi.VERSION,
                context.getBundle().getVersion(),
                Mpi.LIBRARY,
                LIBRARY,
                Mpi.FEATURES,
                Feature.property(features),
                Constants.SERVICE_RANKING,
                RANKING);
    }

    private <S> void register(Class<S> type, S service, Map<String, Object> properties) {
        registrations.add(context.registerService(type, service, FrameworkUtil.asDictionary(properties)));
    }
}
