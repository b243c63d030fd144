package org.backplane.mpi.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The private folder of one job, with the socket to which its relay connects. */
final class Rendezvous implements AutoCloseable {
    /** A socket's path has about 100 bytes. */
    private static final int LONGEST_PARENT = 60;

    private static final String PREFIX = "backplane-workers";

    final Path folder;
    final Path socket;

    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private volatile @Nullable SocketChannel accepted;

    Rendezvous() throws IOException {
        String usual =
                Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
        try {
            folder = Files.createTempDirectory(
                    Path.of(usual.getBytes(UTF_8).length > LONGEST_PARENT ? "/tmp" : usual), PREFIX);
            socket = folder.resolve("socket");
            server.bind(UnixDomainSocketAddress.of(socket));
        } catch (IOException e) {
            server.close();
            throw new IOException(
                    "cannot make a folder in " + usual + " (" + e + "); set java.io.tmpdir to a writable one", e);
        }
    }

    /** Waits for the relay, or for {@link #close()}. */
    SocketChannel accept() throws IOException {
        try (server) {
            SocketChannel channel = server.accept();
            accepted = channel;
            return channel;
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
        SocketChannel channel = accepted;
        if (channel != null) {
            channel.close();
        }
        clear(socket);
    }

    /** Removes a socket's folder, if it is one of these. The relay does that for a caller that has died. */
    static void clear(Path socket) throws IOException {
        File folder = socket.toFile().getParentFile();
        if (folder.getName().startsWith(PREFIX)) {
            for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
                Files.deleteIfExists(file.toPath());
            }
            Files.deleteIfExists(folder.toPath());
        }
    }
}
