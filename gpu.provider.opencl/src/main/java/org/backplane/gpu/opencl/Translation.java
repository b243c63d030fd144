package org.backplane.gpu.opencl;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Failure;

/** A source as an OpenCL compiler takes it. */
record Translation(String text, String options) {
    private static final String PRELUDE = """
            #ifdef cl_khr_fp64
            #pragma OPENCL EXTENSION cl_khr_fp64 : enable
            #endif
            #define KERNEL __kernel
            #define DEVICE
            #define GLOBAL __global
            #define SHARED __local
            #define global_index(d) ((long) get_global_id(d))
            #define global_size(d) ((long) get_global_size(d))
            #define thread_index(d) ((int) get_local_id(d))
            #define block_size(d) ((int) get_local_size(d))
            #define block_index(d) ((int) get_group_id(d))
            #define block_count(d) ((int) get_num_groups(d))
            #define sync_block() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
            #define atomic_add_int(p, n) atomic_add(p, n)
            """;

    private static final Pattern DEFINITION = Pattern.compile("-D(\\w+)(?:=(.*))?");

    static Translation of(Source source) {
        StringBuilder text = new StringBuilder(
                switch (source.language()) {
                    case PORTABLE -> PRELUDE;
                    case OPENCL_C -> "";
                    case CUDA_C, PTX, CUBIN ->
                        throw new Failure(
                                ErrorClass.UNSUPPORTED,
                                "OpenCL cannot load " + source
                                        + "; use the cuda provider, or write it as Source.portable");
                });
        StringBuilder options = new StringBuilder("-cl-kernel-arg-info");
        for (String option : source.options()) {
            // Options reach the compiler as one string, in which a value with a space would fall apart.
            Matcher definition = DEFINITION.matcher(option);
            if (definition.matches()) {
                String value = Objects.requireNonNullElse(definition.group(2), "1");
                text.append("#define ")
                        .append(definition.group(1))
                        .append(' ')
                        .append(value)
                        .append('\n');
            } else {
                options.append(' ').append(option);
            }
        }
        text.append("#line 1 \"").append(source.name()).append("\"\n").append(source.text());
        return new Translation(text.toString(), options.toString());
    }

    Translation followedBy(String more) {
        return new Translation(text + "\n\n" + more, options);
    }
}
