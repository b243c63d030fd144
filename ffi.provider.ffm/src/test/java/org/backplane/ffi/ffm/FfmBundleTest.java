package org.backplane.ffi.ffm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.core.AbstractFfi;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.ffi.testing.BundleContract;
import org.backplane.ffi.testing.Container;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.osgi.framework.Bundle;

class FfmBundleTest extends BundleContract {
    FfmBundleTest() {
        super("ffm", FfmFfi.class);
    }

    @Test
    void itOutranksJnaWhichLoadsOnlyWhenFetched() throws Exception {
        List<String> before = mappingsOfJna();
        try (Container container = container(Map.of())) {
            startBoth(container);
            Ffi best = container.context().getService(container.context().getServiceReference(Ffi.class));
            assertThat(best.name()).isEqualTo("ffm");
            assertThat(mappingsOfJna()).isSubsetOf(before);

            assertThat(container.services(Ffi.class)).extracting(Ffi::name).containsExactly("ffm", "jna");
            assertThat(mappingsOfJna()).anyMatch(mapping -> !before.contains(mapping));
            assertThat(best.pinning()).isPresent();
        }
    }

    @Test
    void aReserveThatFailsIsWithdrawnAndSaysWhy() throws Exception {
        System.setProperty("jna.noclasspath", "true");
        System.setProperty("jna.nosys", "true");
        try (Container container = container(Map.of())) {
            startBoth(container);
            assertThat(container.services(Ffi.class).get(1)).isNull();
            assertThat(container.services(Ffi.class)).extracting(Ffi::name).containsExactly("ffm");
            assertThat(container.services(Diagnosis.class))
                    .filteredOn(Diagnosis.Unavailable.class::isInstance)
                    .extracting(Diagnosis::provider)
                    .containsExactly("jna");
        } finally {
            System.clearProperty("jna.noclasspath");
            System.clearProperty("jna.nosys");
        }
    }

    @Test
    void withoutJnaOnlyPinningIsMissing() throws Exception {
        try (Container container = new Container(folder, Map.of())) {
            container.install(ClassWriter.class);
            start(container);
            assertThat(container.services(Ffi.class).getFirst().pinning()).isEmpty();
        }
    }

    private static void startBoth(Container container) throws Exception {
        container.install(AbstractFfi.class);
        for (Bundle provider : List.of(container.install(JnaFfi.class), container.install(FfmFfi.class))) {
            provider.start();
        }
    }

    private static List<String> mappingsOfJna() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(mapping -> mapping.matches(".*(/jna\\d+\\.tmp|jnidispatch).*"))
                .toList();
    }
}
