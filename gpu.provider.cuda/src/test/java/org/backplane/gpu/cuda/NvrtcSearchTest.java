package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.spi.Failure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NvrtcSearchTest {
    private static final Release DRIVER = new Release(13, 0);
    private static final ComputeLevel HOPPER = new ComputeLevel(9, 0);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            CUDA_HOME,       '',  lib64/libnvrtc.so.13
            CUDA_PATH,       '',  targets/sbsa-linux/lib/libnvrtc.so.12
            CONDA_PREFIX,    '',  lib/libnvrtc.so.11.2
            VIRTUAL_ENV,     '',  lib/python3.12/site-packages/nvidia/cuda_nvrtc/lib/libnvrtc.so.12
            PATH,            bin, lib/python3.11/dist-packages/nvidia/cu13/lib/libnvrtc.so.13
            HOME,            '',  .local/lib/python3.13/site-packages/nvidia/cu13/lib/libnvrtc.so.13
            PYTHONPATH,      '',  nvidia/cu13/lib/libnvrtc.so.13
            LD_LIBRARY_PATH, '',  libnvrtc.so.13
            """)
    void looksInToolkitsCondaAndPython(String variable, String below, String library) throws IOException {
        create("bin/python3");
        String file = create(library);
        Map<String, String> environment = Map.of(variable, folder.resolve(below).toString());

        assertThat(new NvrtcSearch(Optional.empty(), environment).candidates(DRIVER))
                .contains(file);
    }

    @Test
    void prefersTheDriversMajorVersionAndThenEarlierOnes() throws IOException {
        List<String> order =
                List.of(create("lib/libnvrtc.so.12"), create("libnvrtc.so.11.2"), create("libnvrtc.so.13"));

        assertThat(named(folder).candidates(new Release(12, 8))).isEqualTo(order);
    }

    @Test
    void takesALaterMinorVersionThanTheDrivers() {
        for (Path name : List.of(Toolkit.prefix(), Toolkit.file("lib"), Toolkit.file("lib/libnvrtc.so"))) {
            assertThat(named(name)
                            .find(Toolkit.ACCESS, DRIVER, HOPPER)
                            .release()
                            .major())
                    .isEqualTo(13);
        }
    }

    @Test
    void explainsAVersionThatDoesNotSuit() {
        assertThatThrownBy(() -> Toolkit.search().find(Toolkit.ACCESS, new Release(12, 8), HOPPER))
                .hasMessageContaining("makes code that is too new for the driver");
        assertThatThrownBy(() -> Toolkit.search().find(Toolkit.ACCESS, DRIVER, new ComputeLevel(7, 0)))
                .hasMessageContaining("no longer compiles for compute level 7.0");
    }

    @Test
    void explainsANameThatIsNotNvrtc() throws IOException {
        Map.of(
                        folder.resolve("absent"),
                        "No such file",
                        Path.of(create("text")),
                        "too short",
                        Toolkit.file("lib/libcudart.so"),
                        "has no function nvrtcVersion",
                        folder,
                        "searched " + folder)
                .forEach((name, reason) -> assertThatThrownBy(() -> named(name).find(Toolkit.ACCESS, DRIVER, HOPPER))
                        .isInstanceOf(Failure.class)
                        .hasMessageContainingAll("needs NVRTC", NvrtcSearch.VARIABLE, reason));
    }

    private static NvrtcSearch named(Path name) {
        return new NvrtcSearch(Optional.of(name.toString()), Map.of());
    }

    private String create(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.createFile(folder.resolve(name)).toString();
    }
}
