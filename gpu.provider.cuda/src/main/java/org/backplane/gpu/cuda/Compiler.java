package org.backplane.gpu.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Parameter;
import org.jspecify.annotations.Nullable;

/** Turns a source into an image for one device. NVRTC is looked for when it is first needed. */
final class Compiler {
    private static final String PRELUDE = resource("prelude.cuh");

    private final Driver driver;
    private final NvrtcSearch search;
    private final ComputeLevel level;
    private @Nullable Nvrtc nvrtc;

    Compiler(Driver driver, NvrtcSearch search, ComputeLevel level) {
        this.driver = driver;
        this.search = search;
        this.level = level;
    }

    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Compiler.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Image image(Source source) {
        return switch (source.language()) {
            case PORTABLE -> compile(PRELUDE + "#line 1\n" + source.text(), source);
            case CUDA_C -> compile(source.text(), source);
            case PTX -> new Image(compiled(source), Ptx.kernels(source.text()));
            case CUBIN -> {
                byte[] code = compiled(source);
                Cubin.requireWhole(code);
                yield new Image(code, Map.of());
            }
            case OPENCL_C ->
                throw new Failure(
                        ErrorClass.UNSUPPORTED,
                        "CUDA cannot compile OpenCL C; use the opencl provider, or Source.portable");
        };
    }

    private static byte[] compiled(Source source) {
        if (!source.options().isEmpty()) {
            throw new Failure(ErrorClass.ARGUMENT, source.language() + " is compiled already, and takes no options");
        }
        return source.bytes();
    }

    private Image compile(String text, Source source) {
        Nvrtc compiler = nvrtc();
        int architecture = compiler.architectureFor(level).orElseThrow();
        // A driver loads the machine code of any NVRTC of its major version, but not PTX that is newer than itself. An
        // NVRTC that does not know the device is older than its driver.
        String kind = architecture == Nvrtc.number(level) ? "sm_" : "compute_";
        Nvrtc.Output output = compiler.compile(text, source.name(), options(source, kind + architecture));

        Map<String, List<Parameter>> kernels = Ptx.kernels(output.ptx());
        List<String> named =
                kernels.keySet().stream().filter(name -> !Ptx.isMangled(name)).toList();
        try {
            String answers = compiler.compile(
                            text + Signatures.question(named),
                            source.name(),
                            options(source, "compute_" + architecture))
                    .ptx();
            kernels = Signatures.refine(kernels, answers);
        } catch (Failure e) {
            // The question cannot name a kernel in a namespace, say. Arguments are then checked as they are for PTX.
        }
        return new Image(
                output.cubin().length > 0 ? output.cubin() : output.ptx().getBytes(UTF_8), kernels);
    }

    /** Line information costs no speed, and lets NVIDIA's tools show the line on which a kernel fails. */
    private static List<String> options(Source source, String architecture) {
        List<String> options = new ArrayList<>(source.options());
        if (options.stream().noneMatch(option -> option.matches("\\s*(-arch|--gpu-architecture)\\b.*"))) {
            options.add("--gpu-architecture=" + architecture);
        }
        options.add("--generate-line-info");
        return options;
    }

    private synchronized Nvrtc nvrtc() {
        if (nvrtc == null) {
            nvrtc = search.find(driver.access(), driver.release(), level);
        }
        return nvrtc;
    }
}
