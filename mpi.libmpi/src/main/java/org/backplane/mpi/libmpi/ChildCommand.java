package org.backplane.mpi.libmpi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.spi.Dynamics;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.ProgramLauncher;

/**
 * The arguments with which {@code /bin/sh} starts a spawned process. They reach the launcher by protocols that drop
 * empty words, cut long ones, and give a meaning to spaces, line ends and more. So each travels in pieces of harmless
 * characters, which a fixed script puts together again. The words are the script's data, never its text.
 */
final class ChildCommand {
    static final String SHELL = "/bin/sh";

    private static final String FOLDER_HINT = "wdir";

    /** A line of PMI has 1024 bytes. */
    private static final int LONGEST_PIECE = 800;

    /** Decodes the script in the first two arguments, and runs it. The range that tr gets has a backslash within. */
    private static final String START =
            "eval \"$(printf %b \"$(printf %s \"$1$2\"|tr '[~]' '[-]')\")\"".replace(" ", "${IFS}");

    /**
     * A piece starts with + if it ends its word, else with a comma. The words are a title, the folder and the command.
     * The shell outlives the command so as to name it if it fails by itself, and gives whoever reads that a moment to
     * act before the launcher does. Hydra overlooks a process that fails outside MPI, unless a signal has ended it.
     */
    private static final String SCRIPT = "shift 2;w=;for p do shift;w=$w${p#?};case $p in +*)"
            + "case $w in *~*)w=$(printf %b. \"$(printf %s \"$w\"|tr '[~]' '[-]')\");w=${w%.};;esac;"
            + "set -- \"$@\" \"$w\";w=;;esac;done;"
            + Launch.FORGET_LAUNCHERS_FOLDER
            + "t=$1;d=$2;shift 2;trap t= HUP INT TERM;cd \"$d\"&&\"$@\" </dev/null;s=$?;"
            + "[ $s = 0 ]||[ -z \"$t\" ]&&exit $s;"
            + "t=\"rank ${OMPI_COMM_WORLD_RANK-$PMI_RANK} of $t has failed with status $s\";"
            + "f=$" + ProgramLauncher.FAILURE_FILE + ";"
            + "(set -C;printf '%s\\n' \"$s $t\" >\"$f\") 2>/dev/null;"
            + "[ -e \"$f\" ]&&sleep 1||printf 'backplane: %s\\n' \"$t\" >&2;"
            + "kill -9 $$";

    private ChildCommand() {}

    /** The shell's arguments. Fails if the folder or the command is missing. */
    static List<String> arguments(Dynamics.Children children) {
        Spawn spawn = children.spawn();
        Path folder = Path.of(spawn.hints().getOrDefault(FOLDER_HINT, "")).toAbsolutePath();
        List<String> command = new ArrayList<>(children.command());
        if (!isPlaced(spawn)) {
            if (!Files.isDirectory(folder)) {
                throw new Failure(
                        ErrorClass.SPAWN, "the hint " + FOLDER_HINT + " names " + folder + ", which is no folder");
            }
            command.set(0, find(command.get(0), folder));
        }
        String script = encode(SCRIPT);
        int half = script.length() / 2;
        List<String> words =
                new ArrayList<>(List.of("-c", START, "spawned", script.substring(0, half), script.substring(half)));
        addPieces(spawn.title(), words);
        addPieces(folder.toString(), words);
        command.forEach(word -> addPieces(word, words));
        return words;
    }

    /** The hints that are left to the library. */
    static Map<String, String> hints(Spawn spawn) {
        Map<String, String> hints = new HashMap<>(spawn.hints());
        hints.remove(FOLDER_HINT);
        return hints;
    }

    /** Whether the user has named hosts, whose files and cores cannot be seen from here. */
    static boolean isPlaced(Spawn spawn) {
        return spawn.hints().keySet().stream().anyMatch(key -> key.matches("(add-)?host(s|file)?"));
    }

    private static String find(String name, Path folder) {
        String path = name.contains("/") ? "" : Objects.requireNonNullElse(System.getenv("PATH"), "") + ":";
        return Arrays.stream(path.split(":", -1))
                .map(entry -> folder.resolve(entry).resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        ErrorClass.SPAWN,
                        "there is no executable '" + name + "' "
                                + (path.isEmpty() ? "seen from " : "on the PATH or in ") + folder
                                + "; give its path, or use Spawn.program for a Java program"))
                .toString();
    }

    private static void addPieces(String word, List<String> pieces) {
        String encoded = encode(word);
        int start = 0;
        for (; encoded.length() - start > LONGEST_PIECE; start += LONGEST_PIECE) {
            pieces.add("," + encoded.substring(start, start + LONGEST_PIECE));
        }
        pieces.add("+" + encoded.substring(start));
    }

    /** As {@code printf %b} reads it, but with a tilde for the backslash, which MPICH 5 would drop. */
    private static String encode(String text) {
        StringBuilder encoded = new StringBuilder();
        for (byte unit : text.getBytes(UTF_8)) {
            if (unit > ' ' && (Character.isLetterOrDigit(unit) || "/.-_$(){}[]%*?+#@".indexOf(unit) >= 0)) {
                encoded.append((char) unit);
            } else {
                encoded.append("~0").append(Integer.toOctalString(0x200 | (unit & 0xff)), 1, 4);
            }
        }
        return encoded.toString();
    }
}
