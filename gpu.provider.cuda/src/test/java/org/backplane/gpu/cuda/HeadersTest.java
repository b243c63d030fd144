package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.backplane.ffi.NativeLibrary;
import org.backplane.ffi.testing.Header;
import org.backplane.gpu.ErrorClass;
import org.junit.jupiter.api.Test;

/** What the provider declares, against NVIDIA's own headers and libraries. It passes no structure to either library. */
class HeadersTest {
    private final Header header = Header.of(List.of(Toolkit.file("include")), "cuda.h", "nvrtc.h");

    @Test
    void everyConstantHasTheValueOfItsName() throws IllegalAccessException {
        Map<String, Long> declared = new LinkedHashMap<>();
        for (Field constant : Cuda.class.getDeclaredFields()) {
            declared.put(constant.getName(), constant.getLong(null));
        }
        for (Attribute attribute : Attribute.values()) {
            declared.put("CU_DEVICE_ATTRIBUTE_" + attribute, (long) attribute.code);
        }
        // The widths of what the driver writes through a pointer, or reads from an array.
        Stream.of("CUdevice", "CUjit_option").forEach(type -> declared.put("sizeof(" + type + ")", 4L));
        Stream.of("CUdeviceptr", "size_t").forEach(type -> declared.put("sizeof(" + type + ")", 8L));

        assertThat(header.values(declared.keySet())).isEqualTo(declared);
    }

    /** A name that the header maps to another symbol is not declared, so this also finds a missing {@code _v2}. */
    @Test
    void everyDriverFunctionIsTheHeadersSymbolWithItsPrototype() {
        assertThat(header.mismatches(DriverFunctions.class, Long.BYTES))
                .containsExactly("cuEventElapsedTime is int(long, long, long) in Java, but undeclared in C");
        // This makes the header declare the earlier versions too.
        assertThat(header.with("-D__CUDA_API_VERSION_INTERNAL").mismatches(DriverFunctions.class, Long.BYTES))
                .isEmpty();
    }

    @Test
    void everyNvrtcFunctionHasItsPrototype() {
        assertThat(header.mismatches(NvrtcFunctions.class, Long.BYTES)).isEmpty();
    }

    @Test
    void theLibrariesExportEveryFunction() {
        Map.of(DriverFunctions.class, "lib/stubs/libcuda.so", NvrtcFunctions.class, "lib/libnvrtc.so.13")
                .forEach((functions, file) -> {
                    NativeLibrary library =
                            Toolkit.ACCESS.ffi().open(Toolkit.file(file).toString());
                    assertThat(functions.getMethods())
                            .allMatch(
                                    function -> library.find(function.getName()).isPresent());
                });
    }

    /** The header of typedefs names the release that brought each version of a function. */
    @Test
    void theOldestDriverHasEveryFunctionButOne() throws IOException {
        String typedefs = Files.readString(Toolkit.file("include/cudaTypedefs.h"));
        for (Method function : DriverFunctions.class.getMethods()) {
            String name = function.getName().replace("_v2", "");
            List<Integer> releases = Pattern.compile("\\*PFN_" + name + "_v(\\d+)(?:_ptsz)?\\)")
                    .matcher(typedefs)
                    .results()
                    .map(match -> Integer.valueOf(match.group(1)))
                    .toList();
            // The first version of a function is the oldest, and each one with "_v2" that is used here is the newest.
            Stream<Integer> sorted = releases.stream().sorted();
            int since = (function.getName().equals(name) ? sorted.findFirst() : sorted.reduce(Math::max)).orElseThrow();
            Release oldest = name.equals("cuFuncGetParamInfo") ? Driver.FIRST_WITH_PARAMETERS : Driver.OLDEST;
            assertThat(oldest.isBefore(Release.decode(since)))
                    .as("%s came with %d", function.getName(), since)
                    .isFalse();
        }
    }

    @Test
    void everyErrorAfterWhichTheProcessMustRestartLosesTheDevice() throws IOException {
        List<Integer> fatal = Pattern.compile("terminated[\\s*]+and[\\s*]+relaunched[^=]*CUDA_ERROR_\\w+ += (\\d+)")
                .matcher(Files.readString(Toolkit.file("include/cuda.h")))
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .toList();

        assertThat(fatal)
                .contains(Cuda.CUDA_ERROR_ILLEGAL_ADDRESS)
                .allMatch(status -> Driver.classOf(status) == ErrorClass.DEVICE_LOST);
    }
}
