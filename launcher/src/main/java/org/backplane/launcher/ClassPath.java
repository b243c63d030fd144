package org.backplane.launcher;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Class paths as {@code java} reads them. */
final class ClassPath {
    private ClassPath() {}

    /** Makes each entry absolute. An empty one is the working folder, and {@code folder/*} is that folder's jars. */
    static List<Path> parse(String text) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String word : text.split(File.pathSeparator, -1)) {
            Path entry = Path.of(word).toAbsolutePath();
            Path folder = entry.resolveSibling("");
            if (entry.endsWith("*") && Files.isDirectory(folder)) {
                entries.addAll(Home.jarsIn(folder));
            } else {
                entries.add(entry);
            }
        }
        return entries;
    }

    static String join(List<Path> entries) {
        for (Path entry : entries) {
            if (entry.toString().contains(File.pathSeparator)) {
                throw Problem.wrongCall("a class path cannot hold " + entry + ", which has a colon. Rename it.");
            }
        }
        return entries.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
