package org.backplane.it.osgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;
import javax.inject.Inject;
import org.junit.Before;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.junit.PaxExam;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.wiring.BundleWiring;

/**
 * MPI can start only once in a process, and must outlive whatever happens to the bundles. These tests name no class of
 * the APIs, so those can be refreshed too.
 */
@RunWith(PaxExam.class)
public abstract class Lifecycle {
    /** The bundles that have a part in the service while they are active; the others only supply classes. */
    private static final String ACTIVE_PARTS = "org.backplane.(ffi.provider.*|memory.host|mpi.core|mpi.provider.*)";

    private static final String CLIENT = "client";

    /** The loader through which MPI's own thread is started, whichever test comes first. */
    private static WeakReference<ClassLoader> firstOfLibmpi;

    @Inject
    private BundleContext context;

    private Container container;
    private Bundle client;

    @Before
    public void startAClient() throws Exception {
        container = new Container(context);
        client = container.startClient(CLIENT, "(mpi.provider=openmpi)");
        if (firstOfLibmpi == null) {
            working(client);
            firstOfLibmpi = new WeakReference<>(
                    container.module("mpi.libmpi").adapt(BundleWiring.class).getClassLoader());
        }
    }

    @Test
    public void eachBundleStopsAndStarts() throws Exception {
        for (Bundle bundle : container.stack()) {
            IntUnaryOperator old = working(bundle);
            bundle.stop();
            boolean needed = bundle.getSymbolicName().matches(ACTIVE_PARTS);
            assertThat(container.open(CLIENT).isEmpty())
                    .as("the client is unbound without %s", bundle)
                    .isEqualTo(needed);
            bundle.start();
            working(bundle);
            if (needed) {
                assertStale(old, bundle);
            } else {
                assertThat(old.applyAsInt(1)).isOne();
            }
        }
    }

    @Test
    public void eachBundleIsUpdatedAndRefreshed() throws Exception {
        for (Bundle bundle : container.stack()) {
            IntUnaryOperator old = working(bundle);
            bundle.update();
            container.refresh(List.of(bundle));
            working(bundle);
            assertStale(old, bundle);
        }
    }

    @Test
    public void eachBundleIsRefreshed() throws Exception {
        for (Bundle bundle : container.stack()) {
            IntUnaryOperator old = working(bundle);
            container.refresh(List.of(bundle));
            working(bundle);
            assertStale(old, bundle);
        }
    }

    @Test
    public void uninstalledBundlesAreCollectedAndMpiServesTheirSuccessors() throws Exception {
        List<String> locations =
                container.stack().stream().map(Bundle::getLocation).toList();
        Map<String, WeakReference<ClassLoader>> loaders = useAndUninstallAll();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        while (!loaders.isEmpty() && System.nanoTime() < deadline) {
            System.gc();
            loaders.values().removeIf(loader -> loader.get() == null);
        }
        assertThat(loaders.keySet())
                .as("bundles whose class loaders are still held")
                .isEmpty();

        for (String location : locations) {
            context.installBundle(location);
        }
        for (Bundle bundle : container.stack()) {
            bundle.start();
        }
        working(container.startClient(CLIENT, "(mpi.provider=openmpi)"));
    }

    private Map<String, WeakReference<ClassLoader>> useAndUninstallAll() throws Exception {
        working(client);
        List<Bundle> bundles = new ArrayList<>(container.stack());
        bundles.add(client);
        client = null;
        Map<String, WeakReference<ClassLoader>> loaders = new HashMap<>();
        for (Bundle bundle : bundles) {
            loaders.put(
                    bundle.getSymbolicName(),
                    new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
        }
        // JNA's direct mapping holds its own loader for good, and the call that finalises MPI at exit needs it.
        loaders.remove("com.sun.jna");
        loaders.put("the first mpi.libmpi", firstOfLibmpi);
        for (Bundle bundle : bundles) {
            bundle.uninstall();
        }
        container.refresh(bundles);
        return loaders;
    }

    private IntUnaryOperator working(Bundle changed) throws InvalidSyntaxException {
        IntUnaryOperator echo =
                container.open(CLIENT).orElseThrow(() -> new AssertionError("no MPI after a change to " + changed));
        assertThat(echo.applyAsInt(42)).isEqualTo(42);
        return echo;
    }

    private static void assertStale(IntUnaryOperator old, Bundle changed) {
        assertThatThrownBy(() -> old.applyAsInt(1), "a handle from before the change to %s", changed)
                .matches(thrown -> thrown.getClass().getName().equals("org.backplane.mpi.MpiException"));
    }
}
