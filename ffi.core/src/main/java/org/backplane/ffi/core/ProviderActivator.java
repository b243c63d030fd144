package org.backplane.ffi.core;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.backplane.diagnosis.Departure;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.FfiException;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceFactory;
import org.osgi.framework.ServiceRegistration;

/** Registers a provider's {@link Diagnosis} and, if the provider works and is wanted, its {@link Ffi}. */
@ConsumerType
public abstract class ProviderActivator implements BundleActivator {
    /** The framework or system property that names the only provider to use. */
    public static final String SELECTION = "org.backplane.ffi.provider";

    private static final String KIND = "ffi";

    private final String name;
    private final int ranking;
    private @Nullable Trial trial;

    protected ProviderActivator(String name, int ranking) {
        this.name = name;
        this.ranking = ranking;
    }

    /** Makes the service, or throws if it cannot work. */
    protected abstract Ffi create();

    /** What stands for the library in a diagnosis. */
    protected abstract String library();

    /** The version of {@link #library()}. */
    protected abstract String version();

    /** What to change when {@link #create()} fails on a supported platform. */
    protected abstract String remedy();

    /**
     * Whether a better provider is expected to serve. This one is then tried only when its service or diagnosis is
     * first fetched. If it fails then, the service is withdrawn without anyone having received it.
     */
    protected boolean isReserve(BundleContext context) {
        return false;
    }

    @Override
    public final void start(BundleContext context) {
        String selected = Objects.requireNonNullElse(context.getProperty(SELECTION), "")
                .strip()
                .toLowerCase(Locale.ROOT);
        if (!selected.isEmpty() && !selected.equals(name)) {
            String problem = "The property " + SELECTION + " selects '" + selected + "'";
            String remedy = "Set it to '" + name + "', or leave it unset";
            context.registerService(Diagnosis.class, new Diagnosis.Unavailable(KIND, name, problem, remedy), null);
            return;
        }
        Departure.anticipate(context, null);
        if ((selected.isEmpty() && isReserve(context)) || trial().ffi != null) {
            Map<String, Object> properties = Map.of(Ffi.PROVIDER, name, Constants.SERVICE_RANKING, ranking);
            context.registerService(Ffi.class, new OnDemand<>(Trial::ffi), FrameworkUtil.asDictionary(properties));
        }
        context.registerService(Diagnosis.class, new OnDemand<>(Trial::diagnosis), null);
    }

    /** The framework withdraws the services, and what they returned keeps working. */
    @Override
    public final void stop(BundleContext context) {
        Departure.prepare(context, null);
    }

    private synchronized Trial trial() {
        if (trial == null) {
            try {
                trial = new Trial(create(), new Diagnosis.Available(KIND, name, library(), version()));
            } catch (FfiException e) {
                trial = failed(e, "Use Linux with glibc, on x86-64 or AArch64");
            } catch (RuntimeException | LinkageError e) {
                trial = failed(e, remedy());
            }
        }
        return trial;
    }

    private Trial failed(Throwable failure, String remedy) {
        Throwable cause = failure.getMessage() == null && failure.getCause() != null ? failure.getCause() : failure;
        String problem = Objects.requireNonNullElse(cause.getMessage(), cause.toString());
        return new Trial(null, new Diagnosis.Unavailable(KIND, name, problem.strip(), remedy));
    }

    private record Trial(@Nullable Ffi ffi, Diagnosis diagnosis) {}

    /** Serves one part of the trial's outcome, and withdraws itself if that part is missing. */
    private final class OnDemand<S> implements ServiceFactory<S> {
        private final Function<Trial, @Nullable S> part;

        OnDemand(Function<Trial, @Nullable S> part) {
            this.part = part;
        }

        @Override
        public @Nullable S getService(Bundle consumer, ServiceRegistration<S> registration) {
            S service = part.apply(trial());
            if (service == null) {
                registration.unregister();
            }
            return service;
        }

        @Override
        public void ungetService(Bundle consumer, ServiceRegistration<S> registration, S service) {}
    }
}
