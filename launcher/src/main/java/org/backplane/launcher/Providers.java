package org.backplane.launcher;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.diagnosis.Diagnosis.Available;
import org.backplane.diagnosis.Diagnosis.Unavailable;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.spi.MpiCandidate;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceReference;

/** Picks an MPI provider's services, or explains why there are none. */
record Providers(Container container) {
    private static final String PROVIDER_BUNDLE = "org\\.backplane\\.\\w+\\.provider\\.\\w+";

    /** The best service of the wanted provider, or of any if the user has not named one. No other is loaded. */
    <S> ServiceReference<S> select(Class<S> type) {
        return find(type).orElseThrow(() -> whyNone(container.context().getProperty(MpiProvider.PREFERRED)));
    }

    /** As {@link #select}, but empty if there is none. */
    <S> Optional<ServiceReference<S>> find(Class<S> type) {
        String wanted = container.context().getProperty(MpiProvider.PREFERRED);
        for (ServiceReference<MpiCandidate> candidate : named(MpiCandidate.class, wanted)) {
            if (container.service(candidate).map(MpiCandidate::load).orElse(false)
                    && !named(type, wanted).isEmpty()) {
                break;
            }
        }
        return named(type, wanted).stream().findFirst();
    }

    /** A provider is loaded only on demand, so the chosen one would offer no service after a restart. */
    void reloadWhenRestarted() {
        Set<Object> loaded = container.references(MpiProvider.class).stream()
                .map(provider -> provider.getProperty(Mpi.PROVIDER))
                .collect(Collectors.toCollection(HashSet::new));
        container.context().addServiceListener(event -> {
            ServiceReference<?> service = event.getServiceReference();
            if (event.getType() == ServiceEvent.REGISTERED
                    && loaded.contains(service.getProperty(Mpi.PROVIDER))
                    && List.of((String[]) service.getProperty(Constants.OBJECTCLASS))
                            .contains(MpiCandidate.class.getName())) {
                container.service(service).ifPresent(candidate -> ((MpiCandidate) candidate).load());
            }
        });
    }

    private <S> List<ServiceReference<S>> named(Class<S> type, @Nullable String wanted) {
        return container.references(type).stream()
                .filter(reference -> wanted == null || wanted.equals(reference.getProperty(Mpi.PROVIDER)))
                .toList();
    }

    /** What the providers say, and the same for those that cannot speak for themselves. */
    List<Diagnosis> diagnoses() {
        Map<String, Diagnosis> all = new TreeMap<>();
        Consumer<Diagnosis> add = found -> all.putIfAbsent(found.kind() + " " + found.provider(), found);
        container
                .references(Diagnosis.class)
                .forEach(found -> container.service(found).ifPresent(add));
        for (Bundle bundle : container.context().getBundles()) {
            if (String.valueOf(bundle.getSymbolicName()).matches(PROVIDER_BUNDLE)) {
                add.accept(silent(bundle));
            }
        }
        add.accept(new Unavailable(
                "ffi", "ffm", "This build was made with a Java older than 22", "Build and run with Java 22 or newer"));
        return List.copyOf(all.values());
    }

    private Diagnosis silent(Bundle bundle) {
        String[] name = bundle.getSymbolicName().split("\\.", -1);
        String kind = name[2];
        String provider = name[4];
        BundleException failure = container.unstarted().get(bundle);
        if (failure == null) {
            return new Unavailable(kind, provider, "It needs an FFI provider", "Make one of those available");
        }
        return Requirements.newerJava(bundle)
                .map(java -> new Unavailable(
                        kind,
                        provider,
                        "It " + Requirements.needs(java),
                        "Set JAVA_HOME to Java " + java + " or newer"))
                .orElseGet(() -> new Unavailable(kind, provider, failure.toString(), "Install Backplane afresh"));
    }

    private Problem whyNone(@Nullable String wanted) {
        List<Diagnosis> all = diagnoses();
        List<Diagnosis> ffi = matching(all, "ffi", container.context().getProperty(Selection.FFI_PROPERTY));
        List<Diagnosis> mpi = matching(all, "mpi", wanted);
        if (mpi.isEmpty()) {
            return Problem.wrongCall("there is no MPI provider '" + wanted + "'. Give --mpi a folder, or one of: "
                    + matching(all, "mpi", null).stream()
                            .map(Diagnosis::provider)
                            .collect(joining(", ")));
        }
        List<Diagnosis> causes = ffi.stream().anyMatch(Available.class::isInstance) ? mpi : ffi;
        return Problem.cannotRun("MPI is unavailable.\n"
                + causes.stream().map(Diagnosis::describe).collect(joining("\n")));
    }

    private static List<Diagnosis> matching(List<Diagnosis> all, String kind, @Nullable String provider) {
        return all.stream()
                .filter(each -> each.kind().equals(kind) && (provider == null || provider.equals(each.provider())))
                .toList();
    }
}
