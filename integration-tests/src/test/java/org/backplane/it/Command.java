package org.backplane.it;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Any command line, to be run with a deadline and on loopback. See {@link Job} for {@code backplane run}. */
public final class Command {
    private static final Map<String, String> LOOPBACK = Map.of(
            "OMPI_MCA_btl_tcp_if_include", "lo",
            "OMPI_MCA_oob_tcp_if_include", "lo",
            "HYDRA_IFACE", "lo",
            "UCX_TLS", "self,sm");

    private final ProcessBuilder builder;
    private Duration deadline = Duration.ofSeconds(90);
    private String input = "";

    private Command(List<?> words) {
        builder = new ProcessBuilder(words.stream().map(Object::toString).toList());
        builder.environment().putAll(LOOPBACK);
        // A JVM announces these on standard error, where the tests expect silence.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        on(Jdk.current());
    }

    /** A program and its arguments, each as its {@code toString()}. */
    public static Command of(Object... words) {
        return new Command(Arrays.asList(words));
    }

    /** The built {@code backplane} command with these arguments. */
    public static Command backplane(Object... arguments) {
        return of(arguments).under(Checkout.COMMAND);
    }

    /** Puts another program in front, such as {@code mpirun -n 2}. */
    public Command under(Object... wrapper) {
        List<String> words = new ArrayList<>(builder.command());
        words.addAll(0, Arrays.stream(wrapper).map(Object::toString).toList());
        builder.command(words);
        return this;
    }

    public Command on(Jdk jdk) {
        return environment("JAVA_HOME", jdk.home().toString());
    }

    /** Sets a variable, or removes it if the value is null. */
    public Command environment(String name, String value) {
        builder.environment().compute(name, (key, old) -> value);
        return this;
    }

    /** Leaves the choice of network to the vendors, for a command that runs in a network namespace of the test's. */
    public Command offLoopback() {
        builder.environment().keySet().removeAll(LOOPBACK.keySet());
        return this;
    }

    /** Sets the working folder. Without it the command gets an empty one, which is removed afterwards. */
    public Command in(Path folder) {
        builder.directory(folder.toFile());
        return this;
    }

    /** Sets all of standard input. */
    public Command input(String text) {
        input = text;
        return this;
    }

    /** Sets the time after which the command is killed and the test fails. */
    public Command deadline(Duration limit) {
        deadline = limit;
        return this;
    }

    /** Starts the command, for a test that acts while it runs. */
    public Running start() {
        try {
            return new Running(builder, input, deadline);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the command to its end, as {@link Running#finish()} describes. */
    public Outcome run() {
        try (Running running = start()) {
            return running.finish();
        }
    }
}
