package org.backplane.mpi.workers;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.backplane.mpi.Program;
import org.backplane.mpi.Spawn;
import org.osgi.framework.Bundle;

/**
 * What {@link Workers} are to do: an immutable value.
 *
 * <pre>{@code
 * Assignment.program("relax", "--steps", "100").withRanks(4).withBundles(FrameworkUtil.getBundle(getClass()))
 * }</pre>
 */
public final class Assignment {
    private final Spawn program;
    private final List<Bundle> bundles;
    private final List<String> options;
    private final Consumer<String> output;
    private final Consumer<String> errors;

    private Assignment(
            Spawn program,
            List<Bundle> bundles,
            List<String> options,
            Consumer<String> output,
            Consumer<String> errors) {
        this.program = program;
        this.bundles = bundles;
        this.options = options;
        this.output = Objects.requireNonNull(output, "output");
        this.errors = Objects.requireNonNull(errors, "errors");
    }

    /**
     * One rank of a {@link Program}, or of anything else that {@code backplane run} takes, on the best provider. Its
     * lines go to this process's standard output and error.
     *
     * @param arguments what each rank gets, unchanged
     */
    public static Assignment program(String name, String... arguments) {
        return new Assignment(
                Spawn.program(name, arguments),
                List.of(),
                List.of(),
                line -> System.out.println(line),
                line -> System.err.println(line));
    }

    public Assignment withRanks(int count) {
        return new Assignment(program.withRanks(count), bundles, options, output, errors);
    }

    /** Adds bundles of the caller's framework. The workers get a copy of each, unless it is one of their own. */
    public Assignment withBundles(Bundle... more) {
        return new Assignment(
                program, Stream.concat(bundles.stream(), List.of(more).stream()).toList(), options, output, errors);
    }

    /** Adds a bundle's file. */
    public Assignment withJar(Path bundle) {
        return with("--bundle=" + bundle.toAbsolutePath());
    }

    /** Chooses the MPI provider, as {@code NAME}, {@code FOLDER} or {@code NAME:FOLDER}. */
    public Assignment withMpi(String provider) {
        return with("--mpi=" + provider);
    }

    /** Chooses the GPU provider, such as {@code opencl}. */
    public Assignment withGpu(String provider) {
        return with("--gpu=" + provider);
    }

    /** Adds an option for each worker's JVM, such as {@code -Xmx4g}. */
    public Assignment withJvmOption(String option) {
        return with("-J" + option);
    }

    /** Has each line of the workers' standard output, without its end, given to a consumer, on one thread. */
    public Assignment withOutput(Consumer<String> lines) {
        return new Assignment(program, bundles, options, lines, errors);
    }

    /** As {@link #withOutput}, for standard error, on another thread. */
    public Assignment withErrors(Consumer<String> lines) {
        return new Assignment(program, bundles, options, output, lines);
    }

    /** The program, its arguments and the number of ranks. */
    public Spawn program() {
        return program;
    }

    public List<Bundle> bundles() {
        return bundles;
    }

    /** The other choices, as options of {@code backplane run}. */
    public List<String> options() {
        return options;
    }

    public Consumer<String> output() {
        return output;
    }

    public Consumer<String> errors() {
        return errors;
    }

    private Assignment with(String option) {
        return new Assignment(
                program,
                bundles,
                Stream.concat(options.stream(), Stream.of(option)).toList(),
                output,
                errors);
    }
}
