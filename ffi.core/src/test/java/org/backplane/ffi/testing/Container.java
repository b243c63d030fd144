package org.backplane.ffi.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.launch.FrameworkFactory;
import org.osgi.framework.wiring.FrameworkWiring;

/** An OSGi framework that shares the API packages with the test, and has its own copy of everything else. */
public final class Container implements AutoCloseable {
    private final Framework framework;

    public Container(Path storage, Map<String, String> properties) throws BundleException {
        Map<String, String> all = new HashMap<>(properties);
        all.put(Constants.FRAMEWORK_STORAGE, storage.toString());
        all.put(
                Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                "org.backplane.ffi;version=1.0,org.backplane.diagnosis;version=1.0");
        all.put("felix.service.urlhandlers", "false");
        framework = ServiceLoader.load(FrameworkFactory.class)
                .findFirst()
                .orElseThrow()
                .newFramework(all);
        framework.start();
    }

    /** Installs the bundle that holds a class, be it a jar or a folder of this build. */
    public Bundle install(Class<?> member) throws Exception {
        Path path = Path.of(
                member.getProtectionDomain().getCodeSource().getLocation().toURI());
        try (var jar = Files.isDirectory(path) ? null : Files.newInputStream(path)) {
            return context().installBundle((jar == null ? "reference:file:" : "file:") + path, jar);
        }
    }

    /** Uninstalls bundles and waits until the framework has let go of them. */
    public void remove(Bundle... bundles) throws BundleException {
        for (Bundle bundle : bundles) {
            bundle.uninstall();
        }
        CompletableFuture<Object> refreshed = new CompletableFuture<>();
        framework.adapt(FrameworkWiring.class).refreshBundles(List.of(bundles), refreshed::complete);
        refreshed.join();
    }

    public BundleContext context() {
        return framework.getBundleContext();
    }

    /** Fetches every service of a type, the highest ranked first. */
    public <S> List<S> services(Class<S> type) throws InvalidSyntaxException {
        List<ServiceReference<S>> references = new ArrayList<>(context().getServiceReferences(type, null));
        references.sort((one, other) -> other.compareTo(one));
        return references.stream().map(context()::getService).toList();
    }

    @Override
    public void close() throws BundleException {
        framework.stop();
        try {
            framework.waitForStop(0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
