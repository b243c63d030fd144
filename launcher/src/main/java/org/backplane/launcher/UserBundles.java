package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.backplane.mpi.spi.Liaison;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/** The bundles from {@code --bundle}. */
record UserBundles(List<Bundle> bundles) {
    /** Installs and resolves them, which runs none of their code. A file that is named twice is installed once. */
    static UserBundles resolve(Container container, List<Path> jars) {
        Map<Bundle, Path> installed = new LinkedHashMap<>();
        jars.forEach(jar -> install(container, jar).ifPresent(bundle -> installed.put(bundle, jar)));
        FrameworkWiring wiring = container.context().getBundle().adapt(FrameworkWiring.class);
        if (!installed.isEmpty() && !wiring.resolveBundles(installed.keySet())) {
            installed.forEach(
                    (bundle, jar) -> Requirements.unmet(bundle, wiring).ifPresent(reason -> {
                        throw refused(jar, reason);
                    }));
        }
        return new UserBundles(List.copyOf(installed.keySet()));
    }

    /** Also reports what only the resolver can explain, such as a conflict of versions. */
    void start() {
        for (Bundle bundle : bundles) {
            try {
                if (bundle.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
                    bundle.start();
                }
            } catch (BundleException e) {
                throw Problem.cannotRun("the bundle " + bundle.getSymbolicName() + " cannot start: "
                        + (e.getCause() == null
                                ? e.getMessage()
                                : Problem.of(e.getCause()).text()));
            }
        }
    }

    /** Empty for a bundle that the caller of workers has sent, and that is there already. */
    private static Optional<Bundle> install(Container container, Path jar) {
        if (!Files.isRegularFile(jar)) {
            throw refused(jar, Files.exists(jar) ? "is not a file. Give --bundle a jar." : "does not exist.");
        }
        try (JarFile file = new JarFile(jar.toFile(), false)) {
            Manifest manifest = file.getManifest();
            if (manifest == null || manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) == null) {
                throw refused(jar, "has no Bundle-SymbolicName in its manifest. Build it with bnd.");
            }
            return Optional.of(container.install(jar.toRealPath()));
        } catch (IOException e) {
            throw refused(jar, "cannot be read as a jar: " + e.getMessage());
        } catch (BundleException e) {
            if (e.getType() == BundleException.DUPLICATE_BUNDLE_ERROR
                    && container.context().getProperty(Liaison.CALLER) != null) {
                return Optional.empty();
            }
            throw refused(
                    jar,
                    e.getType() == BundleException.DUPLICATE_BUNDLE_ERROR
                            ? "has the symbolic name and version of another. Leave one out."
                            : "cannot be installed: "
                                    + Objects.requireNonNullElse(e.getCause(), e)
                                            .getMessage());
        }
    }

    private static Problem refused(Path jar, String reason) {
        return Problem.wrongCall("the bundle " + jar + " " + reason);
    }
}
