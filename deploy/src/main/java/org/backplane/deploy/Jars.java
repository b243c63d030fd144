package org.backplane.deploy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;
import org.osgi.framework.wiring.FrameworkWiring;

/** The bundles from the folder. A jar with the name and version of an installed bundle stands in for that one. */
final class Jars {
    private static final String LOCATION = "deployed:";

    private final BundleContext context;
    private final Consumer<String> report;
    private final Map<Path, Bundle> bundles = new LinkedHashMap<>();

    /** The files whose bundles have yet to start, and those of them that have been reported. */
    private final Set<Path> waiting = new HashSet<>();

    private final Set<Path> reported = new HashSet<>();

    Jars(BundleContext context, Consumer<String> report) {
        this.context = context;
        this.report = report;
    }

    /** Works on a copy, which cannot change between the check and the use. */
    synchronized void put(Path file) throws Refusal, IOException, BundleException {
        Path copy = context.getDataFile("incoming.jar").toPath();
        Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        try (InputStream content = Files.newInputStream(copy)) {
            Optional<Bundle> twin = twin(checkedHeaders(copy));
            Optional<Bundle> former =
                    Optional.ofNullable(bundles.get(file)).filter(bundle -> bundle.getState() != Bundle.UNINSTALLED);
            Optional<Bundle> replaced = twin.or(() -> former.filter(Jars::isOurs));
            Bundle bundle = replaced.isPresent()
                    ? update(replaced.get(), content)
                    : context.installBundle(LOCATION + System.nanoTime() + ":" + file.getFileName(), content);
            if (former.isPresent() && !former.get().equals(bundle)) {
                remove(file);
            }
            // If another file has held this bundle, it is being renamed, and its removal must not take the bundle.
            bundles.values().remove(bundle);
            bundles.put(file, bundle);
            waiting.add(file);
            reported.remove(file);
        } finally {
            Files.delete(copy);
        }
    }

    /** Uninstalls a file's bundle, or brings back the one that it stood in for. */
    synchronized void remove(Path file) throws BundleException {
        Bundle bundle = bundles.remove(file);
        if (bundle != null && bundle.getState() != Bundle.UNINSTALLED) {
            if (isOurs(bundle)) {
                bundle.uninstall();
            } else {
                bundle.update();
            }
            refresh(bundle);
        }
    }

    /** A bundle that cannot start is reported once, and tried again after each change. */
    synchronized void startAll() {
        bundles.forEach((file, bundle) -> {
            boolean fragment = bundle.getHeaders().get(Constants.FRAGMENT_HOST) != null;
            if (!fragment && (waiting.contains(file) || bundle.getState() == Bundle.INSTALLED)) {
                start(file, bundle);
            }
        });
    }

    private void start(Path file, Bundle bundle) {
        try {
            bundle.start();
            waiting.remove(file);
        } catch (BundleException e) {
            if (e.getType() != BundleException.RESOLVE_ERROR) {
                waiting.remove(file);
            }
            if (reported.add(file)) {
                report.accept(file + " cannot start: " + Objects.requireNonNullElse(e.getCause(), e.getMessage()));
            }
        } catch (IllegalStateException uninstalledBySomeoneElse) {
            waiting.remove(file);
        }
    }

    /** Leaves the new version to {@link #startAll}, so that it starts once, and its failure is told as its own. */
    private Bundle update(Bundle bundle, InputStream content) throws BundleException {
        boolean active = bundle.getState() == Bundle.ACTIVE;
        if (active) {
            bundle.stop();
        }
        try {
            bundle.update(content);
        } catch (BundleException refused) {
            if (active) {
                bundle.start();
            }
            throw refused;
        }
        refresh(bundle);
        return bundle;
    }

    /** Has nothing go on with a bundle's old classes. */
    private void refresh(Bundle bundle) {
        FrameworkWiring wiring = context.getBundle(0).adapt(FrameworkWiring.class);
        if (wiring.getRemovalPendingBundles().contains(bundle)) {
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            wiring.refreshBundles(List.of(bundle), event -> done.complete(true));
            done.join();
        }
    }

    private Optional<Bundle> twin(Attributes headers) {
        String name = headers.getValue(Constants.BUNDLE_SYMBOLICNAME)
                .split(";", -1)[0]
                .strip();
        Version version = Version.parseVersion(headers.getValue(Constants.BUNDLE_VERSION));
        return Arrays.stream(context.getBundles())
                .filter(bundle -> name.equals(bundle.getSymbolicName()) && version.equals(bundle.getVersion()))
                .findFirst();
    }

    private static boolean isOurs(Bundle bundle) {
        return bundle.getLocation().startsWith(LOCATION);
    }

    /** Reads every entry, since some tools write a file's end before its middle. */
    private static Attributes checkedHeaders(Path copy) throws Refusal {
        try (JarFile jar = new JarFile(copy.toFile(), false)) {
            for (JarEntry entry : jar.stream().toList()) {
                try (CheckedInputStream data = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
                    data.transferTo(OutputStream.nullOutputStream());
                    if (data.getChecksum().getValue() != entry.getCrc()) {
                        throw new ZipException(entry + " is damaged");
                    }
                }
            }
            Manifest manifest = jar.getManifest();
            if (manifest == null || manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) == null) {
                throw new Refusal("has no Bundle-SymbolicName in its manifest. Build it with bnd.");
            }
            return manifest.getMainAttributes();
        } catch (IOException e) {
            throw new Refusal("is not a whole jar (" + e.getMessage() + "). It is read again when it changes.");
        }
    }
}
