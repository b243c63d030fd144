package org.backplane.conformance.gpu;

import static org.backplane.conformance.Expectations.expectEqual;

import org.backplane.conformance.Case;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** CUDA's own languages, and what its provider does in a way of its own. Only that provider runs these. */
final class CudaCases extends Topic {
    private static final String PTX = """
            .version 7.4
            .target sm_52
            .address_size 64
            .visible .entry store(.param .u64 to, .param .u32 value)
            {
                .reg .b32 %r<1>;
                .reg .b64 %rd<2>;
                ld.param.u64 %rd0, [to];
                ld.param.u32 %r0, [value];
                cvta.to.global.u64 %rd1, %rd0;
                st.global.u32 [%rd1], %r0;
                ret;
            }
            """;

    CudaCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void ptxRunsWithItsArgumentsChecked() {
        Kernel store = compile(Source.ptx(PTX)).kernel("store");
        Span<Integer> cell = ints(0);
        stream().launch(store, ONE, cell, -42);
        expectEqual(cell.get(0), -42);
        refused(ErrorClass.ARGUMENT, "bind", () -> store.bind(ONE, cell, 1f), "argument 2");
    }

    @Case
    void wrongPtxIsExplained() {
        Source broken = Source.ptx(PTX.replace("}", ""));
        Source future = Source.ptx(PTX.replace("7.4", "99.0"));
        refused(ErrorClass.COMPILATION, "compile", () -> device.compile(broken), "CUDA_ERROR_INVALID_PTX", "\n");
        refused(ErrorClass.COMPILATION, "compile", () -> device.compile(future), "newer than this driver");
    }

    @Case
    void cudaCHasSharedMemoryOfAnySize() {
        Kernel reverse = compile(Source.cuda("""
                extern "C" __global__ void __launch_bounds__(64) reverse(int *values) {
                    extern __shared__ int held[];
                    held[threadIdx.x] = values[threadIdx.x];
                    __syncthreads();
                    values[threadIdx.x] = held[blockDim.x - 1 - threadIdx.x];
                }
                """)).kernel("reverse");
        Span<Integer> values = ints(3, 2, 1);
        stream().launch(reverse, Grid.covering(3, 3).withSharedBytes(3 * Integer.BYTES), values);
        expectEqual(read(values), ramp(1, 3));
        expectEqual(reverse.maxBlockThreads(), 64);
    }

    @Case
    void aMangledKernelIsExplained() {
        Source source = Source.cuda("__global__ void plain() {}");
        refused(ErrorClass.ARGUMENT, "kernel", () -> compile(source).kernel("plain"), "extern \"C\"");
    }

    /** The provider makes such a fill of two narrow ones and many copies. */
    @Case
    void aGraphHoldsAFillOfWideElements() {
        long pattern = 0x8877665544332211L;
        Span<Long> all = onDevice(ElementType.LONG, 100_002);
        Stream stream = stream();
        stream.replay(record(steps -> steps.fill(all.slice(1, 100_000), pattern)));
        long[] values = new long[100_002];
        stream.copy(all, Span.of(values));
        for (int i = 0; i < values.length; i++) {
            expectEqual(values[i], i == 0 || i == 100_001 ? 0 : pattern);
        }
    }
}
