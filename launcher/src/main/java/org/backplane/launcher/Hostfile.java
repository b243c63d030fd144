package org.backplane.launcher;

import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The file from {@code --hostfile}. A launcher hands whatever it cannot read to ssh, as the name of a host. */
final class Hostfile {
    /** A host, perhaps with a user before it or a count after it, and then the launcher's own settings. */
    private static final Pattern LINE = Pattern.compile("([\\w^][\\w.@:%-]*( [\\w-]+=\\S+)*)?");

    private Hostfile() {}

    /** Writes the same lines, with no comments and with plain spaces and line ends, to a file in the folder. */
    static Path plainCopy(Path file, Path folder) {
        try {
            List<String> lines = TextFile.read(file, CodingErrorAction.REPLACE)
                    .lines()
                    .map(line -> line.replaceFirst("#.*", "")
                            .replaceAll("\\h+", " ")
                            .replaceAll(" ?([=:]) ?", "$1")
                            .strip())
                    .toList();
            for (int index = 0; index < lines.size(); index++) {
                if (!LINE.matcher(lines.get(index)).matches()) {
                    throw Problem.wrongCall("line " + (index + 1) + " of the hostfile " + file + " is '"
                            + lines.get(index).replaceAll("\\p{Cc}", "?")
                            + "'. Put one host on each line, as 'node1', 'node1 slots=8' or 'node1:8'.");
                }
            }
            if (lines.stream().allMatch(String::isEmpty)) {
                throw Problem.wrongCall("the hostfile " + file + " names no host. Put one on each line.");
            }
            return Files.write(folder.resolve("hostfile"), lines);
        } catch (IOException e) {
            throw Problem.of(e);
        }
    }
}
