package mpi;

import java.util.Arrays;
import java.util.Set;
import org.backplane.mpi.Spawn;
import org.jspecify.annotations.Nullable;

/** Reads the command lines that programs spawn. */
final class Commands {
    /** The options of {@code java} whose value is the next word. */
    private static final Set<String> WITH_VALUE = Set.of(
            "-cp",
            "-classpath",
            "--class-path",
            "-p",
            "--module-path",
            "--add-modules",
            "--add-opens",
            "--add-exports",
            "--enable-native-access",
            "--source");

    private Commands() {}

    /** A bare JVM would lack the adapter and a provider, so a Java child is started as a program of this job's kind. */
    static Spawn spawn(String command, String @Nullable [] arguments) {
        String[] words = arguments == null ? new String[0] : arguments;
        int main = 0;
        while (main < words.length && words[main].startsWith("-")) {
            main += WITH_VALUE.contains(words[main]) ? 2 : 1;
        }
        return (command.equals("java") || command.endsWith("/java")) && main < words.length
                ? Spawn.program(words[main], Arrays.copyOfRange(words, main + 1, words.length))
                : Spawn.command(command, words);
    }
}
