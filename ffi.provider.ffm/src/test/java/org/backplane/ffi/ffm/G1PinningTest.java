package org.backplane.ffi.ffm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.backplane.ffi.ArrayPinning;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.testing.Fixture;
import org.backplane.ffi.testing.Jvm;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class G1PinningTest {
    private final Ffi ffi = new FfmFfi();
    private final ArrayPinning pinning = ffi.pinning().orElseThrow();

    @ParameterizedTest
    @ValueSource(classes = {byte.class, char.class, short.class, int.class, long.class, float.class, double.class})
    void theAddressIsThatOfElementZero(Class<?> element) {
        Object array = Array.newInstance(element, 2);
        Object zero = Array.get(array, 0);
        long address = pinning.pin(array);
        ffi.view(address, 1).put((byte) 1);
        assertThat(Array.get(array, 0)).isNotEqualTo(zero);
        assertThat(Array.get(array, 1)).isEqualTo(zero);
        pinning.unpin(array, address);
    }

    @Test
    void anythingElseIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(() -> pinning.pin(new int[1][1]));
        assertThatIllegalArgumentException().isThrownBy(() -> pinning.pin("text"));
        assertThatNullPointerException().isThrownBy(() -> pinning.pin(null));
    }

    @Test
    void recentArraysCostNoAllocation() {
        double[][] arrays = new double[64][8];
        Runnable pass = () -> {
            for (double[] array : arrays) {
                pinning.unpin(array, pinning.pin(array));
            }
        };
        for (int i = 0; i < 500; i++) {
            pass.run();
        }
        assertThat(Jvm.bytesAllocatedBy(pass)).isZero();
    }

    @Test
    void anArrayIsNotKeptAlive() {
        int[] array = new int[8];
        pinning.unpin(array, pinning.pin(array));
        WeakReference<int[]> reference = new WeakReference<>(array);
        array = null;
        Jvm.awaitCollection(reference);
    }

    @Test
    void pinnedArraysStayPutWhileG1Collects(@TempDir Path folder) {
        List<String> options = List.of("-XX:+UseG1GC", "-Xmx48m");
        assertThat(Jvm.run(options, Map.of(), PinningStress.class, Fixture.compile(folder, 6))
                        .outputOfSuccess())
                .isEqualTo("exact\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:+UseSerialGC", "-XX:+UseParallelGC", "-XX:+UseZGC", "-XX:+UseG1GC -Xcheck:jni"})
    void elsewhereThereIsNoPinning(String options) {
        assertThat(Jvm.run(List.of(options.split(" ")), Map.of(), PinningStress.class)
                        .outputOfSuccess())
                .isEqualTo("absent\n");
    }
}
