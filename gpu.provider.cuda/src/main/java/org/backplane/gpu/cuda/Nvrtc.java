package org.backplane.gpu.cuda;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.backplane.ffi.FfiException;
import org.backplane.ffi.NativeLibrary;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.spi.Failure;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Scratch;

/** One installation of NVIDIA's compiler for CUDA C. It is thread-safe, and needs neither a driver nor a device. */
final class Nvrtc {
    /** From this release NVRTC keeps its results on disk, through the driver, unless it is told not to. */
    private static final Release FIRST_WITH_CACHE = new Release(12, 9);

    private final HostAccess access;
    private final NvrtcFunctions functions;
    private final Path library;
    private final Release release;
    private final int[] architectures;

    /** What a compilation gives. The cubin is empty if the architecture was a virtual one. */
    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, never compared.
    record Output(String ptx, byte[] cubin) {}

    /** One of the pairs of functions that give the size of something, and then the thing. */
    private interface Getter {
        int get(long program, long address);
    }

    /**
     * Loads a library, given its path or its file name.
     *
     * @throws FfiException if it cannot be loaded, or is not NVRTC 11.2 or later
     */
    Nvrtc(HostAccess access, String file) {
        NativeLibrary opened = access.ffi().open(file);
        this.access = access;
        this.functions = opened.bind(NvrtcFunctions.class);
        this.library = opened.path();
        long version = Scratch.result(access, out -> check(functions.nvrtcVersion(out, out + Integer.BYTES)));
        this.release = new Release((int) version, (int) (version >> Integer.SIZE));
        this.architectures =
                new int[(int) Scratch.result(access, out -> check(functions.nvrtcGetNumSupportedArchs(out)))];
        try (Scratch scratch = new Scratch(access)) {
            long list = scratch.ints(architectures);
            check(functions.nvrtcGetSupportedArchs(list));
            scratch.view(list, architectures.length * Integer.BYTES)
                    .asIntBuffer()
                    .get(architectures);
        }
        // NVRTC asks the loader for this by name alone, and not every build of it looks in its own folder.
        if (Files.exists(builtins())) {
            access.ffi().open(builtins().toString());
        }
    }

    /** A compute level as NVRTC writes it: 86 for 8.6. */
    static int number(ComputeLevel level) {
        return 10 * level.major() + level.minor();
    }

    Release release() {
        return release;
    }

    /** The newest architecture whose code a device can run; empty if this release has dropped devices that old. */
    OptionalInt architectureFor(ComputeLevel level) {
        return IntStream.of(architectures)
                .filter(architecture -> architecture <= number(level))
                .max();
    }

    /** Compiles a text, which the log calls {@code name}. */
    Output compile(String text, String name, List<String> given) {
        List<String> options = new ArrayList<>(given);
        if (!release.isBefore(FIRST_WITH_CACHE)) {
            // Both PTX and cubin are needed, and nvrtc.h does not say that its cache gives back both.
            options.add("--no-cache");
        }
        try (Scratch scratch = new Scratch(access)) {
            long words = scratch.longs(options.stream().mapToLong(scratch::text).toArray());
            long holder = scratch.longs(0);
            check(functions.nvrtcCreateProgram(holder, scratch.text(text), scratch.text(name), 0, 0, 0));
            long program = scratch.view(holder, Long.BYTES).getLong();
            try {
                int status = functions.nvrtcCompileProgram(program, options.size(), words);
                if (status != Cuda.NVRTC_SUCCESS) {
                    throw failure(
                            status, text(program, functions::nvrtcGetProgramLogSize, functions::nvrtcGetProgramLog));
                }
                return new Output(
                        text(program, functions::nvrtcGetPTXSize, functions::nvrtcGetPTX),
                        bytes(program, functions::nvrtcGetCUBINSize, functions::nvrtcGetCUBIN));
            } finally {
                functions.nvrtcDestroyProgram(holder);
            }
        }
    }

    private String text(long program, Getter size, Getter contents) {
        return new String(bytes(program, size, contents), UTF_8).replace("\0", "");
    }

    private byte[] bytes(long program, Getter size, Getter contents) {
        byte[] bytes = new byte[Math.toIntExact(Scratch.result(access, out -> check(size.get(program, out))))];
        if (bytes.length > 0) {
            try (Scratch scratch = new Scratch(access)) {
                long address = scratch.bytes(bytes);
                check(contents.get(program, address));
                scratch.view(address, bytes.length).get(bytes);
            }
        }
        return bytes;
    }

    private Path builtins() {
        return library.resolveSibling("libnvrtc-builtins.so." + release);
    }

    private void check(int status) {
        if (status != Cuda.NVRTC_SUCCESS) {
            throw failure(status, "");
        }
    }

    private Failure failure(int status, String log) {
        return switch (status) {
            case Cuda.NVRTC_ERROR_COMPILATION, Cuda.NVRTC_ERROR_INVALID_OPTION ->
                new Failure(ErrorClass.COMPILATION, "NVRTC " + release + " rejects the program:\n" + log.strip());
            case Cuda.NVRTC_ERROR_BUILTIN_OPERATION_FAILURE ->
                new Failure(ErrorClass.UNSUPPORTED, "NVRTC needs " + builtins() + "; install it\n" + log.strip());
            default ->
                new Failure(
                        ErrorClass.OTHER,
                        (library + " gave " + access.ffi().string(functions.nvrtcGetErrorString(status)) + "\n" + log)
                                .strip());
        };
    }
}
