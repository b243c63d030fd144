package org.backplane.conformance;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One line of a suite's standard output, which both people and the JUnit side read. */
public record Report(Kind kind, String name, String text) {
    private static final Pattern LINE = Pattern.compile("(PLANNED|PASSED|SKIPPED|FAILED) (\\S+) ?(.*)");

    /** Reads a line; empty if it is other output. */
    public static Optional<Report> parse(String line) {
        Matcher parts = LINE.matcher(line);
        return parts.matches()
                ? Optional.of(new Report(Kind.valueOf(parts.group(1)), parts.group(2), parts.group(3)))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return (kind + " " + name + " " + text).strip();
    }

    /** What is said of a case. A failure takes a line for each line of each failing process's stack trace. */
    public enum Kind {
        PLANNED,
        PASSED,
        SKIPPED,
        FAILED
    }
}
