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
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.commons.io.function.IORunnable;

/**
 * The command's end of a Unix socket to each rank on this host. A launcher cuts lines where its buffer ends and cannot
 * tell why a rank has gone, so output and news travel this way.
 */
final class Switchboard {
    /** The system property that tells a rank the socket's path. */
    static final String ADDRESS = "org.backplane.launcher.socket";

    /** How long the launcher gets to end a job that a rank has left. Hydra may not, if the others are elsewhere. */
    private static final Duration DESERTED = Duration.ofSeconds(2);

    private static final int MOST_PIECES = 1 << 14;

    private final Output output;
    private final Verdict verdict;
    private final HostWatch watch;
    private final ServerSocketChannel server;
    private final List<SocketChannel> ranks = new ArrayList<>();
    private final List<Thread> readers = new CopyOnWriteArrayList<>();
    private final ProfileTable profile = new ProfileTable();
    private volatile boolean stopping;

    /** Those of the job's first ranks, on any host, that are still in their program. */
    private final Set<RankLine> working = ConcurrentHashMap.newKeySet();

    private volatile boolean deserted;
    private Duration desertedFor = Duration.ZERO;

    Switchboard(Path address, Output output, Verdict verdict, HostWatch watch) throws IOException {
        this.output = output;
        this.verdict = verdict;
        this.watch = watch;
        server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(UnixDomainSocketAddress.of(address), 1024);
        start(this::accept);
    }

    /** Also reads the launcher's streams, which carry native code's output and the messages from other hosts. */
    void attach(Process launcher) {
        readers.add(start(() -> {
            try (LineBuffer lines = new LineBuffer(new Sink(bytes -> watch.whileDeaf(() -> print(launcher, bytes))))) {
                launcher.getInputStream().transferTo(lines);
            }
        }));
        // ssh makes this pipe non-blocking, and Open MPI 4 drops at its exit what has not fitted in. So it is emptied
        // at once, however slowly our own output is read.
        BlockingQueue<byte[]> pieces = new LinkedBlockingQueue<>(MOST_PIECES);
        start(() -> {
            try {
                launcher.getErrorStream().transferTo(new Sink(bytes -> put(pieces, bytes)));
            } finally {
                put(pieces, new byte[0]);
            }
        });
        readers.add(start(() -> {
            try (RemoteRanks remote = new RemoteRanks(output::launcherErr, RankLine::new, watch)) {
                for (byte[] piece = pieces.take(); piece.length > 0; piece = pieces.take()) {
                    byte[] bytes = piece;
                    watch.whileDeaf(() -> remote.write(bytes, 0, bytes.length));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
    }

    /** Whether each rank has been heard to its end. */
    boolean hasHeardAll() {
        return working.isEmpty();
    }

    private static void put(BlockingQueue<byte[]> pieces, byte[] bytes) {
        try {
            pieces.put(bytes);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Stops the job if, with this much more time gone, it has waited too long for a host or a rank. */
    void watch(Duration passed) {
        watch.pass(passed).ifPresent(this::fail);
        if (deserted && !working.isEmpty()) {
            desertedFor = desertedFor.plus(passed);
            if (desertedFor.compareTo(DESERTED) > 0) {
                stopRanks();
            }
        }
    }

    /** Tells every rank on this host, also those still to come, to run its shutdown hooks and exit. */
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
        RankLine line = new RankLine();
        try {
            while (true) {
                line.received(Message.read(stream));
            }
        } finally {
            line.closed();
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

    private final class RankLine implements RemoteRanks.Line {
        private Optional<RankName> rank = Optional.empty();
        private boolean finished;

        @Override
        public void received(Message message) {
            switch (message.kind()) {
                case HELLO -> {
                    rank = Optional.of(new RankName(new String(message.bytes(), UTF_8), message.number()));
                    watch.started();
                    if (isFirst()) {
                        working.add(this);
                    }
                }
                case OUT -> print(this, message.bytes());
                case PROFILE -> rank.ifPresent(name -> profile.add(name, message.bytes()));
                case ERR -> output.err(message.bytes());
                case FAILED -> fail(new Problem(message.number(), new String(message.bytes(), UTF_8), false));
                case EXITING -> {
                    output.holdLauncher();
                    rank.ifPresent(verdict::calledExit);
                    working.remove(this);
                }
                case FINISHED -> {
                    finished = true;
                    working.remove(this);
                }
            }
        }

        @Override
        public void closed() {
            if (rank.isEmpty()) {
                return;
            }
            watch.ended();
            if (!finished) {
                output.holdLauncher();
                verdict.vanished(rank.get());
                working.remove(this);
                if (isFirst()) {
                    deserted = true;
                }
            }
        }

        private boolean isFirst() {
            return rank.filter(name -> name.spawned().isEmpty()).isPresent();
        }
    }
}
