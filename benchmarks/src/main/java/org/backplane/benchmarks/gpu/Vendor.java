package org.backplane.benchmarks.gpu;

import java.util.Locale;
import org.backplane.gpu.Source;

/** What differs between the measurements of the two providers. Each is named as its provider is, in capitals. */
public enum Vendor {
    /** The kernel is PTX, so that C and JCuda need no compiler. */
    CUDA("JCuda", "JcudaBench", """
            .version 7.0
            .target sm_52
            .address_size 64
            .visible .entry add(.param .u64 sum, .param .u64 n)
            {
                .reg .b64 %rd<4>;
                ld.param.u64 %rd0, [sum];
                ld.param.u64 %rd1, [n];
                cvta.to.global.u64 %rd2, %rd0;
                ld.global.u64 %rd3, [%rd2];
                add.s64 %rd3, %rd3, %rd1;
                st.global.u64 [%rd2], %rd3;
                ret;
            }
            """),
    OPENCL("JOCL", "JoclBench", "kernel void add(global long *sum, long n) { *sum += n; }");

    final String peer;
    final String peerClass;
    final String kernel;

    Vendor(String peer, String peerClass, String kernel) {
        this.peer = peer;
        this.peerClass = peerClass;
        this.kernel = kernel;
    }

    Source source() {
        return this == CUDA ? Source.ptx(kernel) : Source.openCl(kernel);
    }

    /** The provider's name, which is also that of the Makefile's target and of the C library. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
