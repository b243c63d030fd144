package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.felix.framework.FrameworkFactory;
import org.backplane.diagnosis.Departure;
import org.backplane.mpi.workers.Workers;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.FrameworkWiring;

/** A Felix framework in which the built-in bundles run. It touches nothing global, so a JVM can have several. */
final class Container implements AutoCloseable {
    /** If this property is {@code true}, the framework takes the JVM's one factory of URL handlers. */
    static final String URL_HANDLERS = "felix.service.urlhandlers";

    private static final String COMPONENT_LOG = "ds.log.enabled";

    private final Path storage;
    private final Framework framework;
    private final Map<Bundle, BundleException> unstarted = new LinkedHashMap<>();

    Container(Path storage, Map<String, ?> properties) throws IOException {
        this(storage, properties, bundle -> true);
    }

    /** Installs every built-in bundle, and starts those that are {@code wanted}. */
    Container(Path storage, Map<String, ?> properties, Predicate<Bundle> wanted) throws IOException {
        this.storage = storage;
        Map<String, Object> configuration = new HashMap<>(properties);
        configuration.put(
                Constants.FRAMEWORK_STORAGE, storage.resolve("framework").toString());
        if (!configuration.containsKey(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA)) {
            configuration.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, Home.sharedPackages());
        }
        configuration.put(Workers.HOME, Home.FOLDER.toString());
        configuration.putIfAbsent(URL_HANDLERS, "false");
        configuration.put("felix.cache.locking", "false");
        configuration.put("felix.resolver.parallelism", "1");
        // Both logs would say on every rank, and on standard output, what the command says once.
        configuration.put("felix.log.level", "0");
        configuration.put(COMPONENT_LOG, System.getProperty(COMPONENT_LOG, "false"));
        if (properties.containsKey(Deployment.FOLDER)) {
            configuration.putAll(Deployment.settings(properties));
        } else {
            configuration.put(Departure.UNLIKELY, "true");
        }
        ClassPathBundles shared = new ClassPathBundles();
        configuration.putAll(shared.settings());
        framework = new FrameworkFactory().newFramework(configuration);
        List<Bundle> bundles = new ArrayList<>();
        try {
            framework.start();
            for (Path jar : Home.bundles()) {
                Bundle bundle = install(jar);
                shared.admit(bundle, jar);
                bundles.add(bundle);
            }
        } catch (BundleException e) {
            throw Problem.cannotRun("this installation is damaged: " + e.getMessage());
        }
        List<Bundle> started = bundles.stream().filter(wanted).toList();
        // One pass of the resolver is quicker than one for each bundle.
        framework.adapt(FrameworkWiring.class).resolveBundles(started);
        shared.close();
        for (Bundle bundle : started) {
            try {
                bundle.start();
            } catch (BundleException e) {
                unstarted.put(bundle, e);
            }
        }
    }

    /** A folder that is private to this framework's owner. */
    Path storage() {
        return storage;
    }

    boolean isRunning() {
        return framework.getState() != Bundle.RESOLVED;
    }

    BundleContext context() {
        return framework.getBundleContext();
    }

    /** The built-in bundles that cannot run here, such as FFM's on Java 17. */
    Map<Bundle, BundleException> unstarted() {
        return unstarted;
    }

    /** Installs a bundle without copying it. */
    Bundle install(Path jar) throws BundleException {
        return context().installBundle("reference:" + jar.toUri());
    }

    /** Installs the built-in bundles of some modules, and then starts them in order. */
    void start(List<String> modules) {
        try {
            List<Bundle> bundles = new ArrayList<>();
            for (String module : modules) {
                bundles.add(install(Home.bundle(module)));
            }
            for (Bundle bundle : bundles) {
                bundle.start();
            }
        } catch (BundleException e) {
            throw Problem.cannotRun("this installation is damaged: " + e.getMessage());
        }
    }

    void awaitStop() throws InterruptedException {
        framework.waitForStop(0);
    }

    /** The services of a type, the best first. */
    <S> List<ServiceReference<S>> references(Class<S> type) {
        try {
            return context().getServiceReferences(type, null).stream()
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException("There is no filter", e);
        }
    }

    /** Empty if the service's component cannot be activated. */
    <S> Optional<S> service(ServiceReference<S> reference) {
        return Optional.ofNullable(context().getService(reference));
    }

    @Override
    public void close() throws InterruptedException {
        try {
            framework.stop();
        } catch (BundleException e) {
            throw Problem.of(e);
        }
        awaitStop();
    }
}
