package org.backplane.gpu.opencl;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.host.Scratch;
import org.backplane.memory.spi.Primitive;

/** A built program. */
final class OpenClCode implements Code {
    /** A sum has the floating type of either term, which its size gives away. A vector gets the size of no number. */
    private static final String PROBE = """
            __kernel __attribute__((reqd_work_group_size(
                vec_step(%1$s) == 1 ? sizeof(%1$s) : 3,
                sizeof((%1$s) 1 + 1L) == 4 || sizeof((%1$s) 1 + 1.0f) == 8 ? 2 : 1,
                1)))
            void backplane_probe(__global int *unused) {}
            """;

    private final OpenClContext context;
    private final Library library;
    private final Functions c;
    private final Translation source;
    private final long handle;
    private final List<OpenClKernel> kernels = new ArrayList<>();
    private final Map<String, Optional<Primitive>> typedefs = new HashMap<>();

    OpenClCode(OpenClContext context, Translation source) {
        this.context = context;
        this.library = context.library;
        this.c = library.c();
        this.source = source;
        try (Scratch scratch = library.scratch()) {
            long strings = scratch.longs(scratch.text(source.text()));
            this.handle = Status.created(
                    scratch,
                    "clCreateProgramWithSource",
                    status -> c.clCreateProgramWithSource(context.handle, 1, strings, 0, status));
            build(scratch.longs(context.device), scratch.text(source.options()));
        }
    }

    @Override
    public OpenClKernel entry(String name) {
        List<String> names = List.of(library.facts(
                        "clGetProgramInfo",
                        (what, capacity, value, size) -> c.clGetProgramInfo(handle, what, capacity, value, size))
                .text(Cl.CL_PROGRAM_KERNEL_NAMES)
                .split(";", -1));
        if (!names.contains(name)) {
            throw new Failure(ErrorClass.ARGUMENT, "there is no kernel named " + name + "; the program has " + names);
        }
        long kernel = createKernel(name);
        try {
            Signature signature = Signature.of(library, kernel, type -> typedefs.computeIfAbsent(type, this::probe));
            OpenClKernel entry = new OpenClKernel(context, kernel, signature, () -> createKernel(name));
            kernels.add(entry);
            return entry;
        } catch (Failure e) {
            c.clReleaseKernel(kernel);
            throw e;
        }
    }

    @Override
    public void close() {
        kernels.forEach(OpenClKernel::close);
        Status.check("clReleaseProgram", c.clReleaseProgram(handle));
    }

    private long createKernel(String name) {
        try (Scratch scratch = library.scratch()) {
            return Status.created(
                    scratch, "clCreateKernel", status -> c.clCreateKernel(handle, scratch.text(name), status));
        }
    }

    private void build(long devices, long options) {
        int status =
                library.access().ffi().preservingSignals(() -> c.clBuildProgram(handle, 1, devices, options, 0, 0));
        if (status != 0) {
            try {
                String log = library.facts(
                                "clGetProgramBuildInfo",
                                (what, capacity, value, size) ->
                                        c.clGetProgramBuildInfo(handle, context.device, what, capacity, value, size))
                        .text(Cl.CL_PROGRAM_BUILD_LOG);
                throw Status.failure("clBuildProgram", status, ":\n" + log);
            } finally {
                c.clReleaseProgram(handle);
            }
        }
    }

    /**
     * Finds out which number a {@code typedef} stands for, if any. OpenCL tells only its name, so the compiler is made
     * to write its size and kind into an attribute of one more kernel.
     */
    private Optional<Primitive> probe(String type) {
        String kernel = PROBE.formatted(type);
        try (OpenClCode code = context.build(source.followedBy(kernel))) {
            ByteBuffer answer = code.entry("backplane_probe").facts().bytes(Cl.CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
            return Signature.number(answer.getLong(), answer.getLong() == 2);
        } catch (Failure e) {
            if (e.errorClass() == ErrorClass.COMPILATION) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
