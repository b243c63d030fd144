package org.backplane.ffi.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end. {@code output} holds its standard output and standard error. */
public record Command(List<String> words, int status, String output) {
    private static final int DEADLINE_SECONDS = 90;

    /** Runs a program with additions to its environment, and kills it if it passes the deadline. */
    public static Command run(List<String> words, Map<String, String> environment) {
        try {
            Path log = Files.createTempFile("backplane-command", ".log");
            try {
                ProcessBuilder builder =
                        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
                builder.environment().putAll(environment);
                Process process = builder.start();
                try {
                    if (!process.waitFor(DEADLINE_SECONDS, TimeUnit.SECONDS)) {
                        throw new AssertionError(words + " did not end:\n" + Files.readString(log));
                    }
                    return new Command(words, process.exitValue(), Files.readString(log));
                } finally {
                    process.destroyForcibly();
                }
            } finally {
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }

    /** Runs a program that must succeed, and returns its output. */
    public static String outputOf(List<String> words) {
        return run(words, Map.of()).outputOfSuccess();
    }

    /** The output, or an {@link AssertionError} with it if the program failed. */
    public String outputOfSuccess() {
        if (status != 0) {
            throw new AssertionError(words + " ended with status " + status + ":\n" + output);
        }
        return output;
    }
}
