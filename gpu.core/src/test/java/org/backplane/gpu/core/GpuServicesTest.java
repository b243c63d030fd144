package org.backplane.gpu.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.apache.felix.framework.FrameworkFactory;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.HostAccess;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;

/** What one real device cannot show: several devices, their loss, and that everything native is freed. */
@Timeout(60)
class GpuServicesTest {
    private static final Ffi FFI = new JnaFfi();

    private final HostAccess access = new HostAccess(FFI);
    private PaperProvider provider = new PaperProvider(FFI);
    private Framework framework;
    private BundleContext context;
    private GpuServices services;

    @BeforeEach
    void start(@TempDir Path storage) throws BundleException {
        framework = new FrameworkFactory()
                .newFramework(Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        storage.toString(),
                        "felix.service.urlhandlers",
                        "false",
                        GpuProvider.HOST_RANK,
                        "3"));
        framework.start();
        context = framework.getBundleContext();
        services = new GpuServices(context, access);
        services.addProvider(provider, Map.of(Gpu.PROVIDER, "paper"));
    }

    @AfterEach
    void everythingIsFreedWhenTheProviderGoes() throws BundleException, InterruptedException {
        services.removeProvider(provider);
        assertThat(provider.open).hasValue(0);
        assertThat(context.getServiceReference(Device.class)).isNull();
        framework.stop();
        framework.waitForStop(0);
        access.close();
    }

    @Test
    void devicesCanBeFiltered() throws InvalidSyntaxException {
        assertThat(indexes("(&(gpu.provider=paper)(gpu.vendor=Mill)(gpu.features=SHARED_ATOMICS))"))
                .containsExactly(0, 1);
        assertThat(indexes("(gpu.compute.level>=9.0)")).containsExactly(1);
        assertThat(indexes("(gpu.features=NATIVE_DOUBLE)")).containsExactly(1);
        assertThat(indexes("(gpu.memory>=2000000000)")).containsExactly(1);
        assertThat(indexes("(gpu.name=*0)")).containsExactly(0);
        assertThat(gpu().device(0).shortReport())
                .isEqualTo("paper device 0: Sheet 0, 1024 MiB, compute level 1.2, 8 cores, driver 1.0");
    }

    @Test
    void theDefaultDeviceFollowsTheRankOnTheHost() {
        Gpu gpu = gpu();
        assertThat(gpu.current().info().index()).isEqualTo(1);
        gpu.select(0);
        assertThat(gpu.current().info().index()).isZero();
        assertThat(CompletableFuture.supplyAsync(gpu::current).join().info().index())
                .isEqualTo(1);

        assertThat(HostRank.of(null, Map.of("OMPI_COMM_WORLD_LOCAL_RANK", "2", "SLURM_LOCALID", "0")))
                .isEqualTo(2);
        assertThat(HostRank.of(null, Map.of("MPI_LOCALRANKID", "5"))).isEqualTo(5);
        assertThat(HostRank.of("", Map.of("SLURM_LOCALID", "-1"))).isZero();
    }

    @Test
    void aThreadsSelectionKeepsNoProviderAlive() {
        gpu().select(0).allocate(ElementType.INT, 1).close();
        services.removeProvider(provider);
        WeakReference<GpuProvider> old = new WeakReference<>(provider);
        provider = new PaperProvider(FFI);

        while (old.get() != null && !Thread.currentThread().isInterrupted()) {
            System.gc();
        }
        assertThat(old.get()).isNull();
    }

    @Test
    void aLostDeviceIsWithdrawnAndTheOtherGoesOn() throws InvalidSyntaxException {
        Gpu gpu = gpu();
        Span<Integer> first = gpu.device(0).allocate(ElementType.INT, 1).span();
        Span<Integer> second = gpu.device(1).allocate(ElementType.INT, 1).span();
        provider.poisoned.add(0);

        for (Runnable call : List.<Runnable>of(() -> first.get(0), gpu.device(0)::stream, gpu.device(0)::reset)) {
            assertThatThrownBy(call::run)
                    .isInstanceOfSatisfying(
                            GpuException.class, e -> assertThat(e.errorClass()).isEqualTo(ErrorClass.DEVICE_LOST))
                    .hasMessageContainingAll("paper device 0", "JVM must restart", "an illegal address");
        }
        assertThat(indexes(null)).containsExactly(1);
        assertThat(second.get(0)).isZero();

        provider.poisoned.add(1);
        assertThatThrownBy(() -> second.get(0)).hasMessageContaining("JVM must restart");
        assertThat(context.getServiceReference(Gpu.class)).isNull();
    }

    @Test
    void releasingAServiceClosesOnlyWhatWasMadeThroughIt() throws InvalidSyntaxException {
        ServiceReference<Device> reference = context.getServiceReferences(Device.class, "(gpu.index=0)")
                .iterator()
                .next();
        Device device = context.getService(reference);
        Span<Integer> lost = device.allocate(ElementType.INT, 1).span();
        Span<Integer> kept = gpu().device(0).allocate(ElementType.INT, 1).span();

        context.ungetService(reference);

        assertThatThrownBy(() -> lost.get(0)).hasMessageContaining("closed");
        assertThatThrownBy(device::stream).hasMessageContaining("released");
        assertThat(kept.get(0)).isZero();
    }

    @Test
    void onlyWhatWasLeftOpenIsNamed() {
        CoreDevice device = (CoreDevice) gpu().device(0);
        Span<Integer> held;
        try (DeviceAllocation<Integer> closed = device.allocate(ElementType.INT, 1)) {
            held = closed.span();
            assertThat(held.memory().retain()).isTrue();
        }
        device.stream();

        assertThat(device.site().belongings().orElseThrow().closeAllOf(device.owner()))
                .containsExactly("the stream");
        held.memory().release();
    }

    @Test
    void aConsumerThatIsLosingItsProviderCanReadItsDataBack() {
        Span<Integer> data = gpu().device(0).allocate(ElementType.INT, 1).span();
        data.set(0, 7);
        List<Integer> rescued = new ArrayList<>();
        context.addServiceListener(event -> {
            if (event.getType() == ServiceEvent.UNREGISTERING && rescued.isEmpty()) {
                rescued.add(data.get(0));
            }
        });

        services.removeProvider(provider);

        assertThat(rescued).containsExactly(7);
    }

    @Test
    void aResetFreesAllButWhatAnOperationStillHolds() {
        Device device = gpu().device(0);
        Span<Integer> held = device.allocate(ElementType.INT, 1).span();
        device.allocatePageLocked(ElementType.INT, 1);
        device.compile(Source.portable(""));
        device.stream().mark();
        assertThat(held.memory().retain()).isTrue();

        device.reset();
        assertThat(provider.open).hasPositiveValue();
        held.memory().release();

        assertThat(provider.open).hasValue(0);
    }

    @Test
    void theCacheKeepsTheMostRecentProgramsAndNoMore() {
        Device device = gpu().device(0);
        DeviceProgram inUse = device.compile(Source.portable("in use"));
        int before = provider.open.get();
        for (int i = 0; i < 100; i++) {
            device.compile(Source.portable("often")).close();
            device.compile(Source.portable("once " + i)).close();
        }

        assertThat(provider.compilations).hasValue(102);
        assertThat(provider.open).hasValue(before + ProgramCache.CAPACITY);
        inUse.close();
        assertThat(provider.open).hasValue(before + ProgramCache.CAPACITY - 1);
    }

    @Test
    void aLargeArrayIsPipelinedToOneDeviceAndBackFromTheOther() {
        int[] values =
                new SplittableRandom(1).ints((35 << 20) / Integer.BYTES + 3).toArray();
        int[] back = new int[values.length];
        Span<Integer> first =
                gpu().device(0).allocate(ElementType.INT, values.length).span();
        Span<Integer> second =
                gpu().device(1).allocate(ElementType.INT, values.length).span();

        Span.of(values).copyTo(first);
        first.copyTo(second);
        second.copyTo(Span.of(back));

        assertThat(Arrays.mismatch(values, back)).isEqualTo(-1);
    }

    private Gpu gpu() {
        return context.getService(context.getServiceReference(Gpu.class));
    }

    private List<Object> indexes(String filter) throws InvalidSyntaxException {
        return context.getServiceReferences(Device.class, filter).stream()
                .map(reference -> reference.getProperty(Device.INDEX))
                .sorted()
                .toList();
    }
}
