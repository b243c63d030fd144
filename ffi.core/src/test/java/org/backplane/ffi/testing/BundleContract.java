package org.backplane.ffi.testing;

import static java.lang.invoke.MethodType.methodType;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jna.Native;
import java.lang.invoke.MethodHandle;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.ffi.Callback;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.core.AbstractFfi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassWriter;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleWiring;

/** What every provider must do as a bundle. */
public abstract class BundleContract {
    protected static final String SELECTION = "org.backplane.ffi.provider";

    @TempDir
    protected Path folder;

    private final String name;
    private final Class<? extends Ffi> provider;

    protected BundleContract(String name, Class<? extends Ffi> provider) {
        this.name = name;
        this.provider = provider;
    }

    /** A framework with the libraries that the providers need. */
    protected final Container container(Map<String, String> properties) throws Exception {
        Container container = new Container(folder.resolve("storage"), properties);
        container.install(ClassWriter.class);
        container.install(Native.class);
        return container;
    }

    /** Installs the core and this provider, and starts them. */
    protected final List<Bundle> start(Container container) throws Exception {
        List<Bundle> bundles = List.of(container.install(AbstractFfi.class), container.install(provider));
        bundles.get(1).start();
        return bundles;
    }

    @Test
    void theSelectedProviderRegistersItsServiceAndADiagnosis() throws Exception {
        try (Container container = container(Map.of(SELECTION, " " + name.toUpperCase(Locale.ROOT)))) {
            start(container);
            assertThat(container.context().getServiceReferences(Ffi.class, "(ffi.provider=" + name + ")"))
                    .hasSize(1);
            assertThat(container.services(Ffi.class)).extracting(Ffi::name).containsExactly(name);
            assertThat(container.services(Diagnosis.class))
                    .singleElement()
                    .isInstanceOf(Diagnosis.Available.class)
                    .returns("ffi", Diagnosis::kind)
                    .returns(name, Diagnosis::provider);
        }
    }

    @Test
    void aProviderThatIsNotSelectedSaysSo() throws Exception {
        assertUnavailable(Map.of(SELECTION, "other"), SELECTION + " selects 'other'");
    }

    @Test
    void anotherProcessorIsNamed() throws Exception {
        String processor = System.setProperty("os.arch", "ppc64le");
        try {
            assertUnavailable(Map.of(Constants.FRAMEWORK_PROCESSOR, processor), "ppc64le is not supported");
        } finally {
            System.setProperty("os.arch", processor);
        }
    }

    @Test
    void theLoadersAreCollectedWhileALinkedFunctionWorksOn() throws Throwable {
        String file = Fixture.compile(folder, 5);
        try (Container container = container(Map.of())) {
            for (int generation = 1; generation <= 2; generation++) {
                Remains remains = useAndRemove(container, file);
                remains.loaders().forEach(Jvm::awaitCollection);
                assertThat((int) remains.count().invokeExact()).isEqualTo(generation);
            }
        }
    }

    private void assertUnavailable(Map<String, String> properties, String problem) throws Exception {
        try (Container container = container(properties)) {
            start(container);
            assertThat(container.services(Ffi.class)).isEmpty();
            assertThat(container.services(Diagnosis.class))
                    .singleElement()
                    .isInstanceOfSatisfying(
                            Diagnosis.Unavailable.class,
                            diagnosis -> assertThat(diagnosis.problem()).contains(problem));
        }
    }

    private Remains useAndRemove(Container container, String file) throws Exception {
        List<Bundle> bundles = start(container);
        Ffi ffi = container.services(Ffi.class).get(0);
        Fixture fixture = ffi.open(file).bind(Fixture.class);
        try (Callback callback = ffi.callback(IntUnaryOperator.class, x -> x + 1)) {
            assertThat(fixture.callTwiceOnNewThread(callback.address(), 1)).isEqualTo(3);
        }
        assertThat(ffi.address(ByteBuffer.allocateDirect(1))).isNotZero();
        ffi.pinning().ifPresent(pinning -> {
            int[] array = new int[1];
            pinning.unpin(array, pinning.pin(array));
        });
        Remains remains = new Remains(
                ffi.open(file).link("count", methodType(int.class)),
                bundles.stream()
                        .map(bundle -> new WeakReference<>(
                                bundle.adapt(BundleWiring.class).getClassLoader()))
                        .toList());
        container.remove(bundles.toArray(Bundle[]::new));
        assertThat(fixture.identity()).as("a binding outlives the service").isEqualTo(5);
        return remains;
    }

    private record Remains(MethodHandle count, List<WeakReference<ClassLoader>> loaders) {}
}
