package org.backplane.gpu.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.backplane.diagnosis.Diagnosis;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.GpuException;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.gpu.core.Fleet;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.host.HostAccess;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What only OpenCL has, on the machine's first device. The conformance suite covers the rest. */
@Timeout(60)
class OpenClTest {
    private static final HostAccess ACCESS = new HostAccess(new JnaFfi());
    private static final Grid ONE = Grid.covering(1, 1);
    private static final Source KERNELS = Source.openCl("""
            typedef double real;
            typedef ushort count;
            typedef struct { int a; } pair;
            __kernel void named(__global double *out, real x, count n) { out[0] = x * n + SUM; }
            __kernel void structure(pair p) {}
            __kernel void vector(float2 v) {}
            __kernel void reverse(__local int *scratch, __global int *data) {
                size_t i = get_local_id(0);
                scratch[i] = data[i];
                barrier(CLK_LOCAL_MEM_FENCE);
                data[i] = scratch[get_local_size(0) - 1 - i];
            }
            """).withOptions("-DSUM=(1 + 2)");

    private static final List<Diagnosis> FOUND = new ArrayList<>();
    private static Fleet fleet;
    private static Device device;
    private static DeviceProgram program;

    @BeforeAll
    static void open() {
        // PoCL finishes compiling at a kernel's first launch, and a cache would hide what that does to signals.
        ACCESS.ffi().setEnvironment("POCL_KERNEL_CACHE", "0", true);
        OpenClProvider provider = OpenClProvider.find(ACCESS, OpenClProvider.LOADER, FOUND::add)
                .orElseThrow(() -> new AssertionError(FOUND));
        fleet = new Fleet(provider, ACCESS);
        device = fleet.gpu().current();
        program = device.compile(KERNELS);
    }

    @AfterAll
    static void close() {
        fleet.close();
        ACCESS.close();
    }

    @Test
    void theDiagnosisNamesTheLoaderOrWhyThereIsNone() {
        assertThat(FOUND).singleElement().isInstanceOfSatisfying(Diagnosis.Available.class, found -> {
            assertThat(found.library()).contains("libOpenCL");
            assertThat(found.version()).startsWith("OpenCL ");
        });
        for (String notLoader : List.of("libNoSuchLoader.so.1", "libm.so.6")) {
            List<Diagnosis> outcome = new ArrayList<>();
            assertThat(OpenClProvider.find(ACCESS, notLoader, outcome::add)).isEmpty();
            assertThat(outcome).singleElement().isInstanceOfSatisfying(Diagnosis.Unavailable.class, absent -> {
                assertThat(absent.problem()).contains("loader", notLoader);
                assertThat(absent.remedy()).contains("install");
            });
        }
    }

    @Test
    void typedefsAreCheckedAsTheNumbersThatTheyName() {
        Kernel named = program.kernel("named");
        Span<Double> out = device.allocate(ElementType.DOUBLE, 1).span();

        device.stream().launch(named, ONE, out, 0.5, (short) 40_000);

        assertThat(out.get(0)).isEqualTo(20_003);
        assertThatThrownBy(() -> named.bind(ONE, out, 1L, (short) 1)).hasMessageContainingAll("argument 2", "a double");
        assertThatThrownBy(() -> named.bind(ONE, out, 0.5, 1)).hasMessageContainingAll("argument 3", "a short");
    }

    @Test
    void structuresAndVectorsAreRefused() {
        for (String kernel : List.of("structure", "vector")) {
            assertThatThrownBy(() -> program.kernel(kernel).bind(ONE, 1L))
                    .hasMessageContaining("only pointers and numbers");
        }
    }

    @Test
    void localPointersGetTheGridsSharedBytes() {
        Kernel reverse = program.kernel("reverse");
        Span<Integer> data = device.allocate(ElementType.INT, 4).span();
        Stream stream = device.stream();
        int[] values = {1, 2, 3, 4};
        stream.copy(Span.of(values), data);

        assertThatThrownBy(() -> stream.launch(reverse, Grid.covering(4, 4), data))
                .hasMessageContaining("withSharedBytes");
        stream.launch(reverse, Grid.covering(4, 4).withSharedBytes(16), data);
        stream.copy(data, Span.of(values));

        assertThat(values).containsExactly(4, 3, 2, 1);
    }

    @Test
    void anotherVendorsCodeAndUnknownOptionsAreRefused() {
        assertThatThrownBy(() -> device.compile(Source.ptx(".version 7.0")))
                .hasMessageContaining("use the cuda provider");
        assertThatThrownBy(() -> device.compile(KERNELS.withOptions("-no-such-option")))
                .isInstanceOfSatisfying(
                        GpuException.class, e -> assertThat(e.errorClass()).isEqualTo(ErrorClass.COMPILATION))
                .hasMessageContaining("-no-such-option");
    }

    /** PoCL and its compiler take the signals by which compiled Java notices these two faults. */
    @Test
    void theJvmKeepsItsSignalsThroughListingBuildingAndRunning() {
        Span<Double> out = device.allocate(ElementType.DOUBLE, 1).span();
        device.stream().launch(program.kernel("named"), ONE, out, 0.5, (short) 2);
        device.await();

        int[][] arrays = {{7}, null};
        int caught = 0;
        for (int i = 1; i <= 2_000_000; i++) {
            try {
                int divisor = i % 500_000;
                caught += arrays[divisor == 1 ? 1 : 0][0] / divisor > 7 ? 100 : 0;
            } catch (ArithmeticException | NullPointerException e) {
                caught++;
            }
        }
        assertThat(caught).isEqualTo(8);
    }
}
