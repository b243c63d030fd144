package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Answers {@code backplane status}, on a Unix socket in a JVM's private folder. Each JVM of ranks has its own, so it
 * does not matter who has started that. Its thread sleeps until somebody connects.
 */
final class StatusDesk {
    /** The socket's name, for which a {@link Scratch} leaves room. */
    static final String SOCKET = "ask";

    static final String THREAD = "backplane-status";

    private StatusDesk() {}

    /** Serves until the JVM exits. */
    static void open(Path folder, Supplier<String> answer) {
        try {
            ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
            // A JVM that exits would wait 0.3 s for a thread that is blocked in accepting.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> close(server)));
            server.bind(UnixDomainSocketAddress.of(folder.resolve(SOCKET)));
            Thread thread = new Thread(() -> serve(server, answer), THREAD);
            thread.setDaemon(true);
            thread.start();
        } catch (IOException | IllegalStateException noSocketOrExiting) {
            // The job can do without, and backplane status says that this rank does not answer.
        }
    }

    private static void serve(ServerSocketChannel server, Supplier<String> answer) {
        while (server.isOpen()) {
            try (SocketChannel asker = server.accept()) {
                asker.write(ByteBuffer.wrap(answer.get().getBytes(UTF_8)));
            } catch (IOException closedOrAskerHasGone) {
                // If it is neither, descriptors have run out, and trying again at once would spin.
                Patience.until(() -> !server.isOpen(), Duration.ofMillis(100));
            }
        }
    }

    private static void close(ServerSocketChannel server) {
        try {
            server.close();
        } catch (IOException e) {
            // The JVM is about to exit.
        }
    }
}
