package org.backplane.mpi.libmpi;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The way around {@link Quirk#KEEPS_SEGMENT_NAME}. */
final class Segments {
    private static final Pattern MAPPED = Pattern.compile(" (/dev/shm/mpich_shm_\\w+)\n");

    private Segments() {}

    /**
     * Every rank on the host has mapped the segment once {@code MPI_Init} has returned on any, so its name can go. It
     * also goes if the JVM exits meanwhile, as when another rank has failed to start.
     */
    static void unlinkAfter(Runnable init) {
        Thread hook = new Thread(Segments::unlink);
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            init.run();
        } finally {
            unlink();
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }

    private static void unlink() {
        try {
            Matcher files = MAPPED.matcher(Files.readString(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1));
            while (files.find()) {
                Files.deleteIfExists(Path.of(files.group(1)));
            }
        } catch (IOException e) {
            // The library still removes it if the job ends well.
        }
    }
}
