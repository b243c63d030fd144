package org.backplane.mpi.relay;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.workers.Assignment;

/** The {@code backplane} command of one job: its output, its last words and its end. */
final class JobProcess {
    private static final String OWN_WORDS = "backplane: ";
    private static final int LONGEST_MESSAGE = 4000;

    /** The command gives its ranks and their launcher 3 s each. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Duration LAST_WORDS = Duration.ofSeconds(2);

    private final Process process;
    private final Thread output;
    private final Thread errors;

    /** Counts of the lines that have been given to a consumer, and that it has done with. */
    private final AtomicLong begun = new AtomicLong();

    private final AtomicLong ended = new AtomicLong();
    private volatile String lastWords = "";

    JobProcess(ProcessBuilder command, Assignment assignment) throws IOException {
        process = command.start();
        process.getOutputStream().close();
        output = pump("output", process.getInputStream(), assignment.output());
        errors = pump("errors", process.getErrorStream(), line -> {
            remember(line);
            assignment.errors().accept(line);
        });
    }

    CompletableFuture<?> onExit() {
        return process.onExit();
    }

    /** Asks the command to end the job, and returns at once. */
    void stop() {
        // The process's own method would close its streams.
        process.toHandle().destroy();
    }

    /** Waits for a command that is ending, kills it if it does not, and gives its status. */
    int awaitEnd() throws InterruptedException {
        if (!process.waitFor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)) {
            Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                    .toList()
                    .forEach(ProcessHandle::destroyForcibly);
        }
        return process.waitFor();
    }

    /** Why the command has ended as it has. A consumer that is slow cannot keep this from being known. */
    String account() throws InterruptedException {
        errors.join(LAST_WORDS.toMillis());
        return lastWords.isEmpty() ? "their command has ended with status " + process.exitValue() : lastWords.strip();
    }

    /** Waits for as long as lines come. A child that a worker has left behind may keep the streams open. */
    void awaitOutput() throws InterruptedException {
        for (Thread pump : List.of(output, errors)) {
            long before;
            do {
                before = begun.get();
                pump.join(LAST_WORDS.toMillis());
            } while (pump.isAlive() && ended.get() != before);
        }
    }

    /** Whether the current thread is in a consumer of this job's lines. */
    boolean isDelivering() {
        return List.of(output, errors).contains(Thread.currentThread());
    }

    private synchronized void remember(String line) {
        if (line.startsWith(OWN_WORDS)) {
            lastWords = line.substring(OWN_WORDS.length());
        } else if (!lastWords.isEmpty() && lastWords.length() + line.length() < LONGEST_MESSAGE) {
            lastWords = String.join("\n", lastWords, line);
        }
    }

    private Thread pump(String name, InputStream stream, Consumer<String> lines) {
        Charset own = Charset.forName(System.getProperty("native.encoding"));
        // The command leaves the C locale for UTF-8.
        Charset charset = own.equals(US_ASCII) ? UTF_8 : own;
        return Threads.start(name, () -> {
            try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, charset))) {
                for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                    begun.incrementAndGet();
                    deliver(line, lines);
                    ended.incrementAndGet();
                }
            } catch (IOException commandHasEnded) {
                // Nothing more can come.
            }
        });
    }

    /** Workers would wait for ever on a stream that is no longer read. */
    private static void deliver(String line, Consumer<String> lines) {
        try {
            lines.accept(line);
        } catch (RuntimeException | Error e) {
            System.getLogger(Mpi.CONFIGURATION)
                    .log(System.Logger.Level.WARNING, "a consumer of workers' output has thrown", e);
        }
    }
}
