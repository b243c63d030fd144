package org.backplane.diagnosis;

import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Lets calls outlast their bundles. A stop does not wait for the calls that are under way, and after a refresh those
 * could load no class, not even that of an exception. It is for whoever offers a provider's service.
 */
public final class Departure {
    /** The framework property that, if it is {@code true}, saves time at the start: no bundle is expected to go. */
    public static final String UNLIKELY = "org.backplane.departure.unlikely";

    private static final Set<ClassLoader> PREPARED =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private Departure() {}

    /** Whether the whole framework is stopping, so that nothing will be refreshed and nothing counts as left open. */
    public static boolean isGeneral(BundleContext context) {
        return context.getBundle(Constants.SYSTEM_BUNDLE_LOCATION).getState() == Bundle.STOPPING;
    }

    /**
     * As {@link #prepare}, when a provider comes. Only that is early enough for a thread which is reading a class file
     * when the framework closes the jar.
     */
    public static void anticipate(BundleContext caller, @Nullable Bundle provider) {
        if (!Boolean.parseBoolean(caller.getProperty(UNLIKELY))) {
            prepare(caller, provider);
        }
    }

    /** Loads every class that the caller's bundle and a provider's can reach, unless the departure is general. */
    public static void prepare(BundleContext caller, @Nullable Bundle provider) {
        if (!isGeneral(caller)) {
            loadAll(caller.getBundle().adapt(BundleWiring.class));
            loadAll(provider == null ? null : provider.adapt(BundleWiring.class));
        }
    }

    private static void loadAll(@Nullable BundleWiring wiring) {
        ClassLoader loader = wiring == null || wiring.getBundle().getBundleId() == 0 ? null : wiring.getClassLoader();
        if (wiring == null || loader == null || !PREPARED.add(loader)) {
            return;
        }
        // This lists the imported classes too. Java asks a loader for a name only once.
        for (String file : Objects.requireNonNullElse(
                wiring.listResources("/", "*.class", BundleWiring.LISTRESOURCES_RECURSE), List.<String>of())) {
            try {
                Class.forName(file.substring(0, file.lastIndexOf('.')).replace('/', '.'), false, loader);
            } catch (ClassNotFoundException | LinkageError unusableHere) {
                // Then no call can have depended on it.
            }
        }
        for (BundleWire wire : Objects.requireNonNullElse(
                wiring.getRequiredWires(BundleRevision.PACKAGE_NAMESPACE), List.<BundleWire>of())) {
            loadAll(wire.getProviderWiring());
        }
    }
}
