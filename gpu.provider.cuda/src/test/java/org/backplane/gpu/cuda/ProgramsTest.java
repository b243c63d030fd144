package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Parameter;
import org.backplane.gpu.spi.Parameter.Kind;
import org.backplane.memory.spi.Primitive;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs of every language. The real NVRTC compiles them, and the double interprets its PTX. */
class ProgramsTest extends OnTheDouble {
    private static final String STORE = "extern \"C\" __global__ void store(int *to, int value) { *to = value; }";

    private static final String PTX = """
            // Stores its second argument. It is not .entry other(.param .f32 x).
            .version 7.4
            .target sm_52
            .address_size 64
            .visible .entry store(.param .u64 to, .param .u32 value)
            {
                .reg .b32 %r<2>;
                .reg .b64 %rd<2>;
                ld.param.u64 %rd1, [to];
                ld.param.u32 %r1, [value];
                st.global.u32 [%rd1], %r1;
                ret;
            }
            """;

    /** The oldest that NVRTC 13 knows, Hopper, Blackwell with its other compiler, and one that gets PTX. */
    @ParameterizedTest
    @ValueSource(strings = {"75", "90", "120", "99"})
    void runsEveryWordOfThePortableDialect(String level) throws Unusable {
        open(new DriverDouble(level.equals("99") ? 13090 : 13000, 0, level));
        Entry entry = compile(Source.portable("""
                DEVICE long flat(long x, long y, long z) { return x + global_size(0) * (y + global_size(1) * z); }
                KERNEL void place(GLOBAL int *out, GLOBAL int *blocks) {
                    SHARED int arrived[1];
                    int first = thread_index(0) + thread_index(1) + thread_index(2) == 0;
                    if (first) arrived[0] = 0;
                    sync_block();
                    atomic_add_int(arrived, 1);
                    sync_block();
                    if (first) atomic_add_int(blocks, 1);
                    out[flat(global_index(0), global_index(1), global_index(2))] =
                        1000 * arrived[0] + 100 * block_count(1) + 10 * block_size(2) + block_index(2);
                }
                """)).entry("place");
        int threads = (2 * 4) * (3 * 2) * (2 * 5);
        long out = allocate(4L * threads + 4);
        queue.fill(out, 0, 4, threads + 1);
        queue.launch(entry, Grid.of(new Extent(2, 3, 2), new Extent(4, 2, 5)), new long[] {out + 4, out});

        ByteBuffer result = read(out, 4 * threads + 4);
        assertThat(result.getInt()).isEqualTo(12);
        for (int i = 0; i < threads; i++) {
            assertThat(result.getInt()).isEqualTo(i < threads / 2 ? 40350 : 40351);
        }
        assertThat(entry.sharedBytes()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"80", "100"})
    void knowsTheTypesOfParameters(String level) throws Unusable {
        open(new DriverDouble(level));
        Code code = compile(Source.cuda("""
                #define T 1
                typedef double real;
                enum Side { LEFT };
                extern "C" __global__ void all(const real *__restrict__ a, volatile unsigned *b, float2 *c,
                    size_t d, float e, char f, Side g, float2 h) {}
                extern "C" __global__ void __launch_bounds__(64) none() {} // no line end"""));

        assertThat(code.entry("all").parameters())
                .containsExactly(
                        new Parameter("const double*", Kind.POINTER, 8, Optional.of(Primitive.DOUBLE), false),
                        new Parameter("unsigned int*", Kind.POINTER, 8, Optional.of(Primitive.INT), true),
                        new Parameter("void*", Kind.POINTER, 8, Optional.empty(), true),
                        Parameter.of("unsigned long", Kind.INTEGER, 8),
                        Parameter.of("float", Kind.FLOATING, 4),
                        Parameter.of("char", Kind.INTEGER, 1),
                        Parameter.of(".u32", Kind.INTEGER, 4),
                        Parameter.of("a structure or a vector", Kind.UNSUPPORTED, 0));
        Entry none = code.entry("none");
        assertThat(none.parameters()).isEmpty();
        assertThat(none.maxBlockThreads()).isEqualTo(64);
        queue.launch(none, Grid.covering(1, 1), new long[0]);
        queue.await();
    }

    @Test
    void runsAKernelInANamespaceAndOneForTheUsersOwnArchitecture() throws Unusable {
        open(new DriverDouble("90"));
        assertStores(Source.cuda("namespace inner { " + STORE + " }"), Kind.POINTER_OR_INTEGER);
        assertStores(
                Source.cuda("#if __CUDA_ARCH__ == WANTED\n" + STORE + "\n#endif")
                        .withOptions("-arch=sm_90a", "-DWANTED=900"),
                Kind.POINTER);
    }

    @Test
    void reportsErrorsAtTheUsersLines() throws Unusable {
        open(new DriverDouble("90"));
        Source source =
                Source.portable("KERNEL void f() {\r\n\r\n  größe = 1;\r\n}").named("mine.c");

        assertFails(ErrorClass.COMPILATION, () -> compile(source), "mine.c(3): error", "größe");
        assertFails(ErrorClass.COMPILATION, () -> compile(Source.cuda(STORE).withOptions("-nonsense")), "-nonsense");
        assertFails(ErrorClass.UNSUPPORTED, () -> compile(Source.openCl("")), "opencl provider");
    }

    @Test
    void namesTheKernelsThatThereAre() throws Unusable {
        open(new DriverDouble("90"));
        Code code = compile(Source.cuda(STORE + "__global__ void plain() {}"));

        assertFails(ErrorClass.ARGUMENT, () -> code.entry("plain"), "'plain'", "store, _Z5plainv", "extern \"C\"");
        assertFails(ErrorClass.ARGUMENT, () -> compile(Source.cuda("")).entry("store"), "no kernel 'store'");
    }

    @Test
    void survivesASourceThatNestsDeeply() throws Unusable {
        open(new DriverDouble("90"));
        String nested = "(".repeat(5000) + "value" + ")".repeat(5000);

        assertStores(Source.cuda(STORE.replace("= value", "= " + nested)), Kind.POINTER);
    }

    @Test
    void loadsPtxOnTheOldestDriverWithoutNvrtc() throws Unusable {
        open(new DriverDouble(11040, 0, "70"));

        assertStores(Source.ptx(PTX), Kind.POINTER_OR_INTEGER);
        assertFails(ErrorClass.UNSUPPORTED, () -> compile(Source.cuda(STORE)), "needs NVRTC");
        assertFails(
                ErrorClass.COMPILATION,
                () -> compile(Source.ptx(PTX.replace("7.4", "8.0"))),
                "the PTX is newer than this driver, which is for CUDA 11.4");
        assertFails(ErrorClass.COMPILATION, () -> compile(Source.ptx(PTX.replace("}", ""))), "\nthe double rejects");
        assertFails(ErrorClass.COMPILATION, () -> compile(Source.ptx(STORE)), "not PTX");
        assertFails(ErrorClass.ARGUMENT, () -> compile(Source.ptx(PTX).withOptions("-O3")), "takes no options");
    }

    @Test
    void loadsAWholeCubinOfTheRightArchitecture() throws Unusable {
        open(new DriverDouble("86"));
        byte[] cubin = cubin("sm_80");

        assertStores(Source.cubin(cubin), Kind.UNKNOWN);
        assertFails(ErrorClass.COMPILATION, () -> compile(Source.cubin(cubin("sm_90"))), "another architecture");
        assertFails(ErrorClass.COMPILATION, () -> compile(Source.cubin(PTX.getBytes())), "not a cubin");
        for (int length = 0; length < cubin.length; length += 61) {
            Source cut = Source.cubin(Arrays.copyOf(cubin, length));
            assertFails(ErrorClass.COMPILATION, () -> compile(cut), length < 64 ? "not a cubin" : "cut short");
        }
    }

    private static byte[] cubin(String architecture) {
        return Toolkit.nvrtc()
                .compile(STORE, "store.cu", List.of("-arch=" + architecture, "-lineinfo"))
                .cubin();
    }

    private void assertStores(Source source, Kind first) {
        Entry store = compile(source).entry("store");
        long to = allocate(4);
        queue.launch(store, Grid.covering(1, 1), new long[] {to, -42});

        assertThat(read(to, 4).getInt()).isEqualTo(-42);
        assertThat(store.parameters()).extracting(Parameter::bytes).containsExactly(8, 4);
        assertThat(store.parameters().get(0).kind()).isEqualTo(first);
    }
}
