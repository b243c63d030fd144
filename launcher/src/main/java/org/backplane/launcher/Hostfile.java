package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/** The file from {@code --hostfile}. A launcher stumbles over a byte order mark and over Windows line ends. */
final class Hostfile {
    private Hostfile() {}

    /** Writes the same lines, without those, to a file in the folder. */
    static Path plainCopy(Path file, Path folder) {
        try (InputStream bytes = BOMInputStream.builder().setPath(file).get()) {
            List<String> lines = IOUtils.readLines(bytes, UTF_8);
            if (lines.stream().allMatch(line -> line.isBlank() || line.strip().startsWith("#"))) {
                throw Problem.wrongCall("the hostfile " + file + " names no host. Put one on each line.");
            }
            return Files.write(folder.resolve("hostfile"), lines);
        } catch (IOException e) {
            throw Problem.of(e);
        }
    }
}
