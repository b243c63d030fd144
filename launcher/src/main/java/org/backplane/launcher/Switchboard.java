package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.function.IORunnable;

/**
 * The command's end of a Unix socket to each rank on this host. A launcher cuts lines where its buffer ends and cannot
 * tell why a rank has gone, so output and news travel this way.
 */
final class Switchboard {
    /** The system property that tells a rank the socket's path. */
    static final String ADDRESS = "org.backplane.launcher.socket";

    private final Output output;
    private final Verdict verdict;
    private final ServerSocketChannel server;
    private final List<SocketChannel> ranks = new ArrayList<>();
    private final List<Thread> readers = new CopyOnWriteArrayList<>();
    private final ProfileTable profile = new ProfileTable();
    private volatile boolean stopping;

    Switchboard(Path address, Output output, Verdict verdict) throws IOException {
        this.output = output;
        this.verdict = verdict;
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(address), 1024);
        start(this::accept);
    }

    /** Also forwards the launcher's streams, which carry native code's output and that of other hosts. */
    void attach(Process launcher) {
        readers.add(start(() -> {
            try (LineBuffer lines = new LineBuffer(new Sink(bytes -> print(launcher, bytes)))) {
                launcher.getInputStream().transferTo(lines);
            }
        }));
        readers.add(start(() -> launcher.getErrorStream().transferTo(new Sink(output::launcherErr))));
    }

    /** Tells every rank, also those still to come, to run its shutdown hooks and exit. */
    synchronized void stopRanks() {
        output.holdLauncher();
        stopping = true;
        for (SocketChannel rank : ranks) {
            try {
                rank.shutdownOutput();
            } catch (IOException goneAlready) {
                // That is what it was to be told.
            }
        }
    }

    synchronized int connections() {
        return ranks.size();
    }

    boolean isStopping() {
        return stopping;
    }

    /** Waits until all that was sent has been written. */
    void drain() throws InterruptedException {
        for (Thread reader : readers) {
            reader.join();
        }
    }

    /** As {@link #drain()}, for an exit that must not wait on whoever reads the output. */
    void drain(Duration limit) {
        Patience.until(() -> readers.stream().noneMatch(Thread::isAlive), limit);
    }

    /**
     * Prints the profile, if the ranks have sent one, and takes no more ranks. A JVM that exits would wait 0.3 s for
     * the thread that is blocked in accepting them.
     */
    void close() {
        profile.print();
        try {
            server.close();
        } catch (IOException e) {
            // The JVM is about to exit.
        }
    }

    private void accept() throws IOException {
        while (true) {
            SocketChannel rank = server.accept();
            synchronized (this) {
                ranks.add(rank);
                readers.add(start(() -> serve(rank)));
                if (stopping) {
                    stopRanks();
                }
            }
        }
    }

    private void serve(SocketChannel channel) throws IOException {
        DataInputStream stream = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        Message hello = Message.read(stream);
        RankName rank = new RankName(new String(hello.bytes(), UTF_8), hello.number());
        boolean finished = false;
        try {
            while (true) {
                Message message = Message.read(stream);
                switch (message.kind()) {
                    case OUT -> print(channel, message.bytes());
                    case ERR -> output.err(message.bytes());
                    case FAILED -> fail(new Problem(message.number(), new String(message.bytes(), UTF_8), false));
                    case EXITING -> {
                        output.holdLauncher();
                        verdict.calledExit(rank);
                    }
                    case PROFILE -> profile.add(rank, message.bytes());
                    case FINISHED -> finished = true;
                    case HELLO -> throw new IOException("A second greeting");
                }
            }
        } finally {
            if (!finished) {
                output.holdLauncher();
                verdict.vanished(rank);
            }
        }
    }

    private void print(Object source, byte[] bytes) {
        try {
            output.out(source, bytes);
        } catch (IOException e) {
            fail(Problem.ofOutput(e));
        }
    }

    private void fail(Problem problem) {
        verdict.failed(problem);
        stopRanks();
    }

    private static Thread start(IORunnable task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (IOException streamHasEnded) {
                // This is how each of these threads ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
