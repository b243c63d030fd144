package org.backplane.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** A command that has started. Closing it kills whatever is left of it. */
public final class Running implements AutoCloseable {
    /** Marks the command's processes, which cannot be told by their parent once that has died. */
    private static final String MARK = "BACKPLANE_TEST_COMMAND";

    private final Path folder = Files.createTempDirectory("it");
    private final Path temporary = Files.createDirectory(folder.resolve("tmp"));
    private final String commandLine;
    private final Instant deadline;
    private final Process process;

    Running(ProcessBuilder template, String input, Duration limit) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(template.command())
                .directory(
                        template.directory() != null
                                ? template.directory()
                                : Files.createDirectory(folder.resolve("work")).toFile())
                .redirectInput(Files.writeString(folder.resolve("in"), input).toFile())
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        builder.environment().clear();
        builder.environment().putAll(template.environment());
        builder.environment().put("TMPDIR", temporary.toString());
        builder.environment().put(MARK, folder.toString());
        commandLine = String.join(" ", builder.command());
        deadline = Instant.now().plus(limit);
        process = builder.start();
    }

    public long pid() {
        return process.pid();
    }

    /** The JVM of a rank, from the moment that it exists. */
    public Optional<ProcessHandle> rank(int rank) {
        return processes().stream()
                .filter(each -> has(each, "OMPI_COMM_WORLD_RANK=" + rank) || has(each, "PMI_RANK=" + rank))
                .filter(each -> each.info().command().orElse("").endsWith("/java"))
                .findAny();
    }

    /** Standard output so far. */
    public String out() {
        return read("out");
    }

    /** Standard error so far. */
    public String err() {
        return read("err");
    }

    /** Waits for a condition, and fails if the command ends or its deadline passes first. */
    public void await(String what, BooleanSupplier condition) {
        poll(what, () -> !process.isAlive() || condition.getAsBoolean());
        assertThat(condition.getAsBoolean()).as("%s%n%s", what, this).isTrue();
    }

    /** Waits for the end, and fails if the command leaves a process, or anything in its {@code TMPDIR}. */
    public Outcome finish() {
        poll("the end", () -> !process.isAlive());
        poll("the end of all its processes", () -> processes().isEmpty());
        assertThat(temporary.toFile().list()).as("temporary files of %s", this).isEmpty();
        return new Outcome(process.exitValue(), out(), err());
    }

    @Override
    public void close() {
        process.destroyForcibly();
        for (List<ProcessHandle> left = processes(); !left.isEmpty(); left = processes()) {
            left.forEach(ProcessHandle::destroyForcibly);
        }
        Uncheck.run(() -> PathUtils.deleteDirectory(folder));
    }

    private void poll(String what, BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                fail("The deadline passed before %s: %s", what, this);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    private List<ProcessHandle> processes() {
        return ProcessHandle.allProcesses().filter(this::isMarked).toList();
    }

    private boolean isMarked(ProcessHandle candidate) {
        return has(candidate, MARK + "=" + folder);
    }

    private static boolean has(ProcessHandle process, String variable) {
        try {
            return ("\0" + Files.readString(Path.of("/proc/" + process.pid() + "/environ"), ISO_8859_1))
                    .contains("\0" + variable + "\0");
        } catch (IOException goneOrForeign) {
            return false;
        }
    }

    private String read(String name) {
        try {
            return new String(Files.readAllBytes(folder.resolve(name)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return commandLine + "\n--- standard output\n" + out() + "--- standard error\n" + err();
    }
}
