package org.backplane.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose providers. */
final class Selection {
    static final String FFI_PROPERTY = "org.backplane.ffi.provider";

    private static final Pattern NAME_AND_PREFIX = Pattern.compile("(\\w+):(.+)");

    @Option(
            names = "--mpi",
            paramLabel = "NAME|[NAME:]PREFIX",
            description = "An MPI provider, such as openmpi or mpich, the folder of an installation, or both.")
    @Nullable
    String mpi;

    @Option(
            names = "--gpu",
            paramLabel = "cuda|opencl",
            description = "The GPU provider. Default: the best, if the program needs one.")
    @Nullable
    String gpu;

    @Option(names = "--ffi", paramLabel = "jna|ffm", description = "How to call C. Default: ffm on Java 22 and newer.")
    @Nullable
    String ffi;

    /** The choices, as framework properties. */
    Map<String, String> properties() throws IOException {
        Map<String, String> properties = new HashMap<>();
        if (gpu != null) {
            String name = gpu.toLowerCase(Locale.ROOT);
            if (!Gpus.providerNames().contains(name)) {
                throw Problem.wrongCall(
                        "--gpu takes " + String.join(" or ", Gpus.providerNames()) + ", not '" + gpu + "'.");
            }
            properties.put(GpuProvider.PREFERRED, name);
        }
        if (ffi != null) {
            String name = ffi.toLowerCase(Locale.ROOT);
            if (!List.of("jna", "ffm").contains(name)) {
                throw Problem.wrongCall("--ffi takes jna or ffm, not '" + ffi + "'.");
            }
            properties.put(FFI_PROPERTY, name);
        }
        if (mpi != null && mpi.matches("\\w*")) {
            properties.put(MpiProvider.PREFERRED, mpi.toLowerCase(Locale.ROOT));
        } else if (mpi != null) {
            Matcher both = NAME_AND_PREFIX.matcher(mpi);
            boolean named = both.matches() && !Files.isDirectory(Path.of(mpi));
            if (named) {
                properties.put(MpiProvider.PREFERRED, both.group(1).toLowerCase(Locale.ROOT));
            }
            // A shell leaves a tilde alone when it follows the name.
            Path prefix = Path.of(
                            named
                                    ? both.group(2)
                                            .replaceFirst(
                                                    "^~(?=/|$)",
                                                    Matcher.quoteReplacement(System.getProperty("user.home")))
                                    : mpi)
                    .toAbsolutePath();
            if (!Files.isDirectory(prefix)) {
                throw Problem.wrongCall(
                        "--mpi takes a provider's name or an installation's folder, and " + prefix + " is no folder.");
            }
            properties.put(MpiProvider.PREFIX, prefix.toString());
        }
        return properties;
    }
}
