package org.backplane.mpi;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What {@link DynamicProcesses#spawn} is to start: an immutable value.
 *
 * <pre>{@code
 * Spawn.program("worker", "--steps", "100").withRanks(4)
 * }</pre>
 *
 * @param name the program or the command
 * @param arguments what each rank gets, unchanged; no shell sees them
 * @param ranks the number of processes, from 1
 * @param hints what MPI calls info, such as {@code host}, or {@code wdir} for the working folder
 */
public record Spawn(Kind kind, String name, List<String> arguments, int ranks, Map<String, String> hints) {
    public Spawn {
        Objects.requireNonNull(kind, "kind");
        arguments = List.copyOf(arguments);
        hints = Map.copyOf(hints);
        if (name.isEmpty()
                || Stream.concat(Stream.of(name), arguments.stream()).anyMatch(word -> word.indexOf(0) >= 0)) {
            throw new IllegalArgumentException(
                    "the name must not be empty, and neither it nor an argument may have a NUL");
        }
        if (ranks < 1) {
            throw new IllegalArgumentException("cannot spawn " + ranks + " ranks; ask for 1 or more");
        }
    }

    /**
     * One rank of anything that {@code backplane run} takes as its program. It gets this job's bundles, class path,
     * providers and JVM options.
     */
    public static Spawn program(String name, String... arguments) {
        return new Spawn(Kind.PROGRAM, name, List.of(arguments), 1, Map.of());
    }

    /**
     * One rank of an executable, which must initialise the same MPI library. A name without a slash is looked for on
     * the {@code PATH}, and then in the working folder.
     */
    public static Spawn command(String name, String... arguments) {
        return new Spawn(Kind.COMMAND, name, List.of(arguments), 1, Map.of());
    }

    public Spawn withArguments(List<String> others) {
        return new Spawn(kind, name, others, ranks, hints);
    }

    public Spawn withRanks(int count) {
        return new Spawn(kind, name, arguments, count, hints);
    }

    public Spawn withHints(Map<String, String> others) {
        return new Spawn(kind, name, arguments, ranks, others);
    }

    /** What messages call it, such as {@code the spawned program 'worker'}. */
    public String title() {
        return "the spawned " + kind.name().toLowerCase(Locale.ROOT) + " '" + name + "'";
    }

    /** What a name stands for. */
    public enum Kind {
        PROGRAM,
        COMMAND
    }
}
