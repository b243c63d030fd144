package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.concurrent.locks.LockSupport;
import org.backplane.launcher.Message.Kind;

/**
 * The way to the command from a rank on another host. Backplane opens no port, so messages travel as frames in the
 * standard error that the launcher forwards, from which {@link RemoteRanks} takes them. A frame is one line: the mark,
 * the process, the host, a type, and part of a message in Base64.
 */
final class Relay extends Link {
    static final char MARK = '\036';

    // The types of frame.
    static final char PART = '+';
    static final char LAST_PART = '.';
    static final char BEAT = '~';
    static final char GONE = '!';

    static final int BEAT_SECONDS = 2;

    /** Open MPI forwards so many bytes at a time, and another rank's may come between two such pieces. */
    static final int LONGEST_FRAME = 4096;

    private static final int LONGEST_PART = 2700;

    /** What the frames of the minder may add between a look at the pipe and a write. */
    private static final int MARGIN = 200;

    private static final Duration PIPE = Duration.ofSeconds(2);

    /** For the command to stop its own host's ranks, before the launcher kills them. */
    private static final Duration HOOKS = Duration.ofMillis(500);

    /**
     * A process beside the rank, in a session of its own, whose input ends when the rank does. It shows that the host
     * is there even while the JVM is paused, and outlives any signal to say that the rank has gone and remove its
     * folder.
     */
    private static final String MINDER = "trap '' HUP INT TERM PIPE; while read -t " + BEAT_SECONDS + "; (($? > 128));"
            + " do echo \"$1" + BEAT + "\" >&2 || kill -9 $PPID; done; echo \"$1" + GONE + "\" >&2; rm -rf -- \"$0\"";

    private final OutputStream pipe = new FileOutputStream(FileDescriptor.err);
    private final InputStream backlog = new FileInputStream(FileDescriptor.err);
    private final String header =
            MARK + Long.toString(ProcessHandle.current().pid()) + " " + host().replaceAll("\\s", "_") + " ";

    Relay(RankName name) {
        send(Message.hello(name));
    }

    @Override
    public Scratch storage() throws IOException {
        Scratch storage = Scratch.create();
        new ProcessBuilder("setsid", "bash", "-c", MINDER, storage.folder().toString(), header)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start();
        return storage;
    }

    @Override
    public void finished() {
        send(new Message(Kind.FINISHED, 0));
    }

    @Override
    public void exiting() {
        send(new Message(Kind.EXITING, 0));
    }

    @Override
    public void failed(Problem problem) {
        send(Message.failed(problem.status(), "on " + host() + ", " + problem.text()));
        Patience.pause(HOOKS);
    }

    @Override
    synchronized void send(Message message) {
        byte[] bytes = message.encode().array();
        try {
            for (int start = 0; start < bytes.length; start += LONGEST_PART) {
                int end = Math.min(start + LONGEST_PART, bytes.length);
                String part = Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, start, end));
                write((header + (end < bytes.length ? PART : LAST_PART) + part + "\n").getBytes(UTF_8));
            }
        } catch (IOException launcherHasDied) {
            // The minder finds that too, and ends the rank.
        }
    }

    /** Waits until the launcher will read the frame in one piece. Only a write shows whether it reads at all. */
    private void write(byte[] frame) throws IOException {
        long start = System.nanoTime();
        while (backlog.available() + frame.length + MARGIN > LONGEST_FRAME
                && System.nanoTime() - start < PIPE.toNanos()) {
            LockSupport.parkNanos(50_000);
        }
        pipe.write(frame);
    }

    /** As the kernel has it. Java's own way would ask a name server. */
    private static String host() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException e) {
            return "another host";
        }
    }
}
