package org.backplane.gpu.cuda;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.backplane.ffi.Ffi;
import org.backplane.ffi.testing.Command;

/** One instance of the double in {@code src/test/c}, with a state of its own. It is no GPU. */
final class DriverDouble {
    private static final Path FOLDER = Path.of("target/double").toAbsolutePath();

    private static boolean built;

    final String file;
    final Counters counters;

    /** What the double tells beyond the driver's API. */
    @SuppressWarnings("checkstyle:MethodName")
    public interface Counters {
        int double_violations();

        int double_alive();
    }

    /** A driver for CUDA 13.0, with devices of these compute levels, written as in {@code "86,90"}. */
    DriverDouble(String devices) {
        this(13000, Cuda.CUDA_SUCCESS, devices);
    }

    DriverDouble(int version, int initResult, String devices) {
        Ffi ffi = Toolkit.ACCESS.ffi();
        ffi.setEnvironment("CUDA_DOUBLE_VERSION", String.valueOf(version), true);
        ffi.setEnvironment("CUDA_DOUBLE_INIT", String.valueOf(initResult), true);
        ffi.setEnvironment("CUDA_DOUBLE_DEVICES", devices, true);
        try {
            // The loader tells libraries apart by their files.
            Path copy = build().resolveSibling("copy-" + System.nanoTime() + ".so");
            file = Files.copy(build(), copy).toString();
            counters = ffi.open(file).bind(Counters.class);
            Files.delete(copy);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Driver start() throws Unusable {
        return Driver.start(Toolkit.ACCESS, file);
    }

    CudaProvider provider() throws Unusable {
        return new CudaProvider(start(), Toolkit.search());
    }

    private static Path build() {
        if (!built) {
            Command.outputOf(List.of("make", "-s", "-C", "src/test/c", "CUDA=" + Toolkit.prefix()));
            built = true;
        }
        return FOLDER.resolve(Driver.LIBRARY);
    }
}
