package org.backplane.launcher;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.backplane.mpi.spi.MpiProvider;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose providers. */
final class Selection {
    static final String FFI_PROPERTY = "org.backplane.ffi.provider";

    @Option(
            names = "--mpi",
            paramLabel = "NAME|PREFIX",
            description = "An MPI provider, such as openmpi, or the folder of an installation.")
    @Nullable
    String mpi;

    @Option(names = "--ffi", paramLabel = "jna|ffm", description = "How to call C. Default: ffm on Java 22 and newer.")
    @Nullable
    String ffi;

    /** The choices, as framework properties. */
    Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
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
            Path prefix = Path.of(mpi).toAbsolutePath();
            if (!Files.isDirectory(prefix)) {
                throw Problem.wrongCall(
                        "--mpi takes a provider's name or an installation's folder, and " + prefix + " is no folder.");
            }
            properties.put(MpiProvider.PREFIX, prefix.toString());
        }
        return properties;
    }
}
