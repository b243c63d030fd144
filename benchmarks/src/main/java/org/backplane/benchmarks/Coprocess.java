package org.backplane.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.backplane.benchmarks.job.Case;

/** A job that stays up and times what it is asked to, as {@link org.backplane.benchmarks.job.Timer} describes. */
final class Coprocess implements AutoCloseable {
    /** Long against the clock and a thread's waking, and short against changes in the machine's speed. */
    private static final double BATCH_NANOS = 8e6;

    private static final int WARM_BATCHES = 10;

    private final String name;
    private final Process process;
    private final Writer orders;
    private final BufferedReader answers;
    private int iterations;

    Coprocess(String name, ProcessBuilder command) throws IOException {
        this.name = name;
        this.process = command.redirectError(Redirect.INHERIT).start();
        this.orders = process.outputWriter(StandardCharsets.UTF_8);
        this.answers = process.inputReader(StandardCharsets.UTF_8);
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroy));
    }

    /** Runs a case for a while, and finds how many of its iterations make a batch. */
    void warmUp(Case measured) throws IOException {
        iterations = 1;
        for (int batch = 0; batch < WARM_BATCHES; batch++) {
            double iteration = time(measured) * measured.operation().calls();
            iterations = (int) Math.max(1, Math.min(8 * iterations, BATCH_NANOS / iteration));
        }
    }

    /** Runs one batch of the case that was warmed up last, and gives the nanoseconds of one call. */
    double time(Case measured) throws IOException {
        orders.write(measured.operation().ordinal() + " " + measured.count() + " " + iterations + "\n");
        orders.flush();
        String answer = answers.readLine();
        if (answer == null || !answer.matches("\\d+")) {
            throw new IOException(name + " has failed" + (answer == null ? "" : ": " + answer));
        }
        return Double.parseDouble(answer) / iterations / measured.operation().calls();
    }

    @Override
    public void close() throws IOException {
        orders.close();
        process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join().destroy();
    }
}
