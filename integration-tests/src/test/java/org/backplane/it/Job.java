package org.backplane.it;

import java.util.ArrayList;
import java.util.List;

/**
 * A call of {@code backplane run}, with the test bundle loaded.
 *
 * <pre>{@code
 * Job.of("count-ranks").ranks(3).ffi("jna").mpi(Installation.OPEN_MPI_5).run().assertSuccess().lines()
 * }</pre>
 */
public final class Job {
    private final List<Object> options = new ArrayList<>(List.of("run", "--bundle", Checkout.TEST_BUNDLE));
    private final List<Object> program = new ArrayList<>();
    private Jdk jdk = Jdk.current();

    private Job() {}

    /** A built-in program or one of the test bundle, with its arguments. */
    public static Job of(String program, Object... arguments) {
        Job job = new Job();
        job.program.add(program);
        job.program.addAll(List.of(arguments));
        return job;
    }

    public Job ranks(int count) {
        return options("-n", count);
    }

    public Job on(Jdk ranksJdk) {
        jdk = ranksJdk;
        return this;
    }

    /** Selects {@code jna} or {@code ffm}; the latter is a {@link Prerequisite}. */
    public Job ffi(String provider) {
        if (provider.equals("ffm")) {
            Jdk.withFfm();
        }
        return options("--ffi", provider);
    }

    public Job mpi(Installation installation) {
        return options("--mpi", installation.option());
    }

    /** Adds an option for the ranks' JVMs, such as {@code -Xmx64m}. */
    public Job jvmOption(String option) {
        return options("-J" + option);
    }

    /** Adds any other options of {@code backplane run}. */
    public Job options(Object... words) {
        options.addAll(List.of(words));
        return this;
    }

    /** The command, for setting its deadline, environment, folder or input. */
    public Command command() {
        List<Object> words = new ArrayList<>(options);
        words.addAll(program);
        return Command.backplane(words.toArray()).on(jdk);
    }

    public Outcome run() {
        return command().run();
    }
}
