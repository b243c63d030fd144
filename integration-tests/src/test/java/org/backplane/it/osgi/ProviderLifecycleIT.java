package org.backplane.it.osgi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.inject.Inject;
import javax.management.JMException;
import javax.management.ObjectName;
import org.backplane.gpu.Device;
import org.backplane.gpu.GpuException;
import org.backplane.it.osgi.client.Load;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Window;
import org.backplane.mpi.spi.MpiProvider;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.ops4j.pax.exam.Configuration;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.spi.reactors.ExamReactorStrategy;
import org.ops4j.pax.exam.spi.reactors.PerClass;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleWiring;

/** Providers and consumers come and go while they are in use. The build runs this on Felix, and again on Equinox. */
@RunWith(ExamWithLibraries.class)
@ExamReactorStrategy(PerClass.class)
@Category(ProviderLifecycleIT.OnEquinoxToo.class)
public class ProviderLifecycleIT {
    private static final int UPDATES = 100;
    private static final String ANY_MPI = "(&(objectClass=org.backplane.mpi.Mpi)(mpi.following=true))";
    private static final String DEVICE = "(objectClass=org.backplane.gpu.Device)";

    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private final List<Logger> logs =
            List.of(Logger.getLogger("org.backplane.mpi"), Logger.getLogger("org.backplane.gpu"));
    private final List<String> logged = new CopyOnWriteArrayList<>();

    @Inject
    private BundleContext context;

    private Container container;

    /** Selects the tests of the build's second run. */
    public interface OnEquinoxToo {}

    /** A profile leaves these out before JDK 22. */
    public interface NeedsFfm {}

    @Configuration
    public Option[] configuration() {
        return Container.withEveryProvider();
    }

    @Before
    public void enter() {
        container = new Container(context);
        assertThat(context.getProperty(Constants.FRAMEWORK_VENDOR)).contains(System.getProperty("backplane.framework"));
        logs.forEach(log -> log.setFilter(record -> !logged.add(record.getMessage())));
    }

    @After
    public void stopTheProviders() throws BundleException {
        for (Bundle bundle : container.stack()) {
            if (bundle.getSymbolicName().contains(".provider.")) {
                bundle.stop();
            }
        }
        System.clearProperty(MpiProvider.PREFIX);
    }

    @Test
    public void openMpiIsReplacedUnderLoad() throws Exception {
        replaceUnderLoad("mpi.provider.openmpi", ANY_MPI, bestFfi());
    }

    @Test
    public void mpichIsReplacedUnderLoad() throws Exception {
        replaceUnderLoad("mpi.provider.mpich", ANY_MPI, bestFfi());
    }

    @Test
    public void theStandardAbiIsReplacedUnderLoad() throws Exception {
        System.setProperty(MpiProvider.PREFIX, System.getProperty(ExamWithLibraries.STANDARD_ABI));
        replaceUnderLoad("mpi.provider.abi", ANY_MPI, bestFfi());
    }

    @Test
    public void localIsReplacedUnderLoad() throws Exception {
        replaceUnderLoad("mpi.provider.local", ANY_MPI);
    }

    @Test
    public void openClIsReplacedUnderLoad() throws Exception {
        replaceUnderLoad("gpu.provider.opencl", DEVICE, bestFfi());
    }

    @Test
    public void jnaIsReplacedUnderLoad() throws Exception {
        replaceUnderLoad("ffi.provider.jna", ANY_MPI, "mpi.provider.openmpi");
    }

    @Test
    @Category(NeedsFfm.class)
    public void ffmIsReplacedUnderLoad() throws Exception {
        replaceUnderLoad("ffi.provider.ffm", ANY_MPI, "mpi.provider.openmpi");
    }

    @Test
    public void referencesFollowTheirPolicies() throws Exception {
        start(bestFfi(), "mpi.provider.local");
        List<Bundle> binders = new ArrayList<>();
        for (String policy : List.of("static reluctant", "static greedy", "dynamic reluctant", "dynamic greedy")) {
            binders.add(container.startBinder(policy.split(" ")[0], policy.split(" ")[1]));
        }
        List<List<String>> first = events(binders);

        start("mpi.provider.openmpi");
        assertThat(first)
                .containsExactly(
                        List.of("+local"),
                        List.of("+local", "-local"),
                        List.of("+local"),
                        List.of("+local", "+openmpi", "-local"));
        assertThat(events(binders).get(1)).containsExactly("+openmpi");

        container.module("mpi.provider.local").stop();
        assertThat(first.get(0)).containsExactly("+local", "-local");
        assertThat(events(binders))
                .containsExactly(
                        List.of("+openmpi"),
                        List.of("+openmpi"),
                        List.of("+local", "+openmpi", "-local"),
                        List.of("+local", "+openmpi", "-local"));
        for (Bundle binder : binders) {
            binder.uninstall();
        }
    }

    @Test
    public void whatAStoppedConsumerLeftOpenIsReleasedAndNamed() throws Exception {
        start(bestFfi(), "mpi.provider.openmpi", "gpu.provider.opencl");
        Bundle leaver = container.startIdle("leaver");
        Communicator rows =
                service(leaver.getBundleContext(), Mpi.class).world().duplicate();
        rows.setName("rows");
        PersistentRequest receive = rows.persistent().receive(Span.of(new int[1]), 0, 0);
        receive.start();
        Window<Integer> window = rows.allocateWindow(ElementType.INT, 1);
        Path path = folder.newFile().toPath();
        ParallelFile file = rows.open(path, FileMode.READ);
        Device device = service(leaver.getBundleContext(), Device.class);
        Span<Integer> memory = device.allocate(ElementType.INT, 1).span();
        device.stream();
        device.stream();

        try (Load messages = new Load(context, ANY_MPI);
                Load copies = new Load(context, DEVICE)) {
            leaver.uninstall();
            messages.awaitProgress();
            copies.awaitProgress();
        }

        assertThat(logged)
                .containsExactlyInAnyOrder(
                        "released what leaver had left open: communicator 'rows', file '" + path
                                + "', persistent request, window of " + ElementType.INT + " elements",
                        "released what leaver had left open: memory on opencl device 0,"
                                + " stream on opencl device 0 (2 times)");
        assertThat(receive.await().cancelled()).isTrue();
        assertThatThrownBy(rows::barrier).isInstanceOf(MpiException.class);
        assertThatThrownBy(window::fence).isInstanceOf(MpiException.class);
        assertThatThrownBy(file::size).isInstanceOf(MpiException.class);
        assertThatThrownBy(() -> memory.get(0)).hasMessageContaining("closed");
        assertThatThrownBy(device::stream).isInstanceOf(GpuException.class);
    }

    @Test
    public void aStopDoesNotWaitForACallThatWaitsForAPeer() throws Exception {
        start(bestFfi(), "mpi.provider.openmpi");
        Communicator old = service(context, Mpi.class).world();
        int[] answer = new int[1];
        CompletableFuture<?> call = CompletableFuture.runAsync(
                () -> old.sendReceive(Span.of(new int[1]), 0, 1, Span.of(answer), 0, 2),
                task -> new Thread(task).start());
        old.receive(Span.of(new int[1]), 0, 1);

        Bundle provider = container.module("mpi.provider.openmpi");
        provider.update();
        container.refresh(List.of(provider));

        assertThat(call).isNotDone();
        service(context, Mpi.class).world().send(Span.of(new int[] {7}), 0, 2);
        call.get(30, TimeUnit.SECONDS);
        assertThat(answer).containsExactly(7);
    }

    /** The framework is not configured for {@code jdk.jfr}, so the test goes the way that {@code jcmd} does. */
    @Test
    public void aRecordingGetsCallsAndHoldsNoBundle() throws Exception {
        Path file = folder.getRoot().toPath().resolve("calls.jfr");
        command("jfrStart", "name=calls", "settings=none");
        start("mpi.provider.local");
        callOn("before-update");
        List<Bundle> bundles = List.of(container.module("diagnosis.api"), container.module("mpi.core"));
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        for (Bundle bundle : bundles) {
            loaders.add(new WeakReference<>(bundle.adapt(BundleWiring.class).getClassLoader()));
            bundle.update();
        }
        container.refresh(bundles);
        callOn("after-update");
        // Java 17 holds the classes of the last record whose methods it has linked, until it links another's.
        record Latest(String text) {}
        assertThat(new HashSet<>(List.of(new Latest("a"), new Latest("a"))).toString())
                .isEqualTo("[Latest[text=a]]");

        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(20);
        while (!loaders.isEmpty() && System.nanoTime() < deadline) {
            System.gc();
            loaders.removeIf(loader -> loader.get() == null);
        }
        command("jfrStop", "name=calls", "filename=" + file);

        assertThat(loaders.size()).as("old class loaders that are still held").isZero();
        String recorded = Files.readString(file, StandardCharsets.ISO_8859_1);
        assertThat(Stream.of("before-update", "after-update")
                        .filter(recorded::contains)
                        .count())
                .isEqualTo(2);
    }

    private void callOn(String name) throws Exception {
        try (Communicator named = service(context, Mpi.class).world().duplicate()) {
            named.setName(name);
            named.barrier();
        }
    }

    private static void command(String name, String... arguments) throws JMException {
        ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        name,
                        new Object[] {arguments},
                        new String[] {String[].class.getName()});
    }

    private void replaceUnderLoad(String module, String filter, String... others) throws Exception {
        start(others);
        start(module);
        Bundle provider = container.module(module);
        List<WeakReference<ClassLoader>> loaders = new ArrayList<>();
        try (Load load = new Load(context, filter)) {
            for (int update = 0; update < UPDATES; update++) {
                load.awaitProgress();
                loaders.add(
                        new WeakReference<>(provider.adapt(BundleWiring.class).getClassLoader()));
                provider.update();
                container.refresh(List.of(provider));
            }
            load.awaitProgress();
            // The threads are still there, as a program's would be.
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
            while (!loaders.isEmpty() && System.nanoTime() < deadline) {
                System.gc();
                loaders.removeIf(loader -> loader.get() == null);
                load.awaitProgress();
            }
        }
        assertThat(loaders.size()).as("old class loaders that are still held").isZero();
    }

    private void start(String... modules) throws BundleException {
        for (String module : modules) {
            container.module(module).start();
        }
    }

    private static String bestFfi() {
        return Runtime.version().feature() >= 22 ? "ffi.provider.ffm" : "ffi.provider.jna";
    }

    private static <S> S service(BundleContext user, Class<S> type) throws Exception {
        ServiceReference<S> best = user.getServiceReferences(type, null).stream()
                .max(Comparable::compareTo)
                .orElseThrow();
        return user.getService(best);
    }

    @SuppressWarnings("unchecked")
    private List<List<String>> events(List<Bundle> binders) {
        return binders.stream()
                .map(binder -> ((Supplier<List<String>>) context.getService(binder.getRegisteredServices()[0])).get())
                .toList();
    }
}
