package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Feature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Starting the driver, and the facts about its devices. */
class DriverTest {
    @Test
    void saysThatThereIsNoDriver(@TempDir Path folder) {
        String file = folder.resolve(Driver.LIBRARY).toString();

        assertThatThrownBy(() -> Driver.start(Toolkit.ACCESS, file))
                .hasMessageStartingWith("no driver: " + file + " cannot be loaded\n")
                .hasMessageContaining("No such file");
    }

    @Test
    void recognisesNvidiasStub() {
        String stub = Toolkit.file("lib/stubs/libcuda.so").toString();

        assertThatThrownBy(() -> Driver.start(Toolkit.ACCESS, stub))
                .hasMessage("no driver: " + stub + " is only the CUDA toolkit's stub");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10020 | 0   | 75 | driver too old: it is for CUDA 10.2, and 11.4 is needed
            11030 | 100 |    | driver too old: it is for CUDA 11.3, and 11.4 is needed
            11040 | 100 |    | no device: the driver for CUDA 11.4 sees no GPU
            13000 | 0   |    | no device: the driver for CUDA 13.0 sees no GPU
            13000 | 803 | 90 | the driver does not start: cuInit gave CUDA_ERROR_SYSTEM_DRIVER_MISMATCH
            13000 | 12345 | 90 | the driver does not start: cuInit gave CUDA error 12345
            """)
    void tellsInOneLineWhyADriverIsOfNoUse(int version, int initResult, String devices, String problem) {
        DriverDouble driver = new DriverDouble(version, initResult, devices == null ? "" : devices);

        assertThatThrownBy(driver::start).hasMessageStartingWith(problem).hasMessageNotContaining("\n");
        assertThat(driver.counters.double_violations()).isZero();
    }

    /** Where the double has no reason for another answer, it gives 1000 more than the attribute's number. */
    @Test
    void readsEachFactFromItsAttributeWithoutAContext() throws Unusable {
        DriverDouble driver = new DriverDouble("30,120");
        List<DeviceInfo> devices = driver.provider().devices();

        assertThat(devices.get(0).features()).isEqualTo(EnumSet.range(Feature.GLOBAL_ATOMICS, Feature.WARP_SHUFFLE));
        assertThat(devices.get(1))
                .isEqualTo(new DeviceInfo(
                        "cuda",
                        1,
                        "Test double 1 (not a GPU)",
                        "NVIDIA",
                        "CUDA 13.0",
                        6L << 30,
                        Optional.of(new ComputeLevel(12, 0)),
                        EnumSet.allOf(Feature.class),
                        new DeviceInfo.Processors(10, Optional.of(1280), 1, Optional.of(32), Optional.of(1040)),
                        new DeviceInfo.Limits(
                                1024,
                                new Extent(1024, 1024, 64),
                                new Extent(Integer.MAX_VALUE, 65535, 65535),
                                1009,
                                48 << 10,
                                Optional.of(1012),
                                Optional.of((long) Integer.MAX_VALUE)),
                        new DeviceInfo.Textures(
                                Extent.of(1021),
                                Extent.of(1022, 1023),
                                new Extent(1024, 1025, 1026),
                                Extent.of(1042, 1043),
                                new Extent(1027, 1028, 1029),
                                1014),
                        new DeviceInfo.Traits(
                                Optional.of(false),
                                false,
                                Optional.of(true),
                                Optional.of(true),
                                true,
                                true,
                                Optional.of("0001:a1:02.0"),
                                Optional.of(DeviceInfo.ComputeMode.SHARED))));
        assertThat(driver.counters.double_alive()).isZero();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            GTX 280,     1, 3,  30,   240
            GTX 480,     2, 0,  15,   480
            GTX 460,     2, 1,   7,   336
            K40,         3, 5,  15,  2880
            GTX 980,     5, 2,  16,  2048
            P100,        6, 0,  56,  3584
            GTX 1080,    6, 1,  20,  2560
            V100,        7, 0,  80,  5120
            T4,          7, 5,  40,  2560
            A100,        8, 0, 108,  6912
            RTX 3090,    8, 6,  82, 10496
            RTX 4090,    8, 9, 128, 16384
            H100 SXM,    9, 0, 132, 16896
            B200,       10, 0, 148, 18944
            Jetson Thor, 11, 0, 20,  2560
            RTX 5090,   12, 0, 170, 21760
            """)
    void countsTheCoresOfKnownGpus(String gpu, int major, int minor, int multiprocessors, int cores) {
        assertThat(Facts.coresPerMultiprocessor(new ComputeLevel(major, minor)).map(each -> each * multiprocessors))
                .as(gpu)
                .contains(cores);
    }

    @Test
    void doesNotGuessTheCoresOfAFutureGpu() {
        assertThat(Facts.coresPerMultiprocessor(new ComputeLevel(13, 0))).isEmpty();
    }
}
