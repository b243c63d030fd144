package org.backplane.gpu.cuda;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.backplane.ffi.jna.JnaFfi;
import org.backplane.memory.host.HostAccess;

/** The parts of CUDA that need no GPU, where {@code ./check} installs them. */
final class Toolkit {
    static final HostAccess ACCESS = new HostAccess(new JnaFfi());

    private Toolkit() {}

    /** The conda environment. A test that asks for it is skipped if it is not there, except in CI. */
    static Path prefix() {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", "");
        Path prefix = Path.of(cache.isEmpty() ? System.getenv("HOME") + "/.cache" : cache, "backplane", "cuda");
        assumeTrue(
                prefix.toFile().isDirectory() || Boolean.parseBoolean(System.getenv("CI")),
                prefix + " is missing; ./check installs it");
        return prefix;
    }

    /** A file or folder among those for this processor. */
    static Path file(String name) {
        File[] targets = prefix().resolve("targets").toFile().listFiles();
        return targets[0].toPath().resolve(name);
    }

    static NvrtcSearch search() {
        return new NvrtcSearch(Optional.of(prefix().toString()), Map.of());
    }

    static Nvrtc nvrtc() {
        return new Nvrtc(ACCESS, file("lib/libnvrtc.so.13").toString());
    }
}
