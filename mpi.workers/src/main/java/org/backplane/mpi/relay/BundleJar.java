package org.backplane.mpi.relay;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.osgi.framework.Bundle;

/** Writes an installed bundle as a jar. Its location need not be a file, and may have changed since. */
final class BundleJar {
    private BundleJar() {}

    static Path write(Bundle bundle, Path folder) throws IOException {
        Path jar = folder.resolve(bundle.getSymbolicName() + "-" + bundle.getVersion() + ".jar");
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            copy(bundle, "/", out);
        }
        return jar;
    }

    private static void copy(Bundle bundle, String folder, ZipOutputStream out) throws IOException {
        Enumeration<String> paths = bundle.getEntryPaths(folder);
        for (String path : paths == null ? List.<String>of() : Collections.list(paths)) {
            out.putNextEntry(new ZipEntry(path));
            if (path.endsWith("/")) {
                copy(bundle, path, out);
            } else {
                try (InputStream in = bundle.getEntry(path).openStream()) {
                    in.transferTo(out);
                }
            }
        }
    }
}
