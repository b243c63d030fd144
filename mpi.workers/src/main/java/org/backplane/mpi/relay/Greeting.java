package org.backplane.mpi.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/** What the relay says first: the version of its bundle. The two ends run each other's code, so they must be alike. */
final class Greeting {
    private static final int BYTES = 128;

    private Greeting() {}

    static void write(SocketChannel channel, String version) throws IOException {
        channel.write(ByteBuffer.wrap(Arrays.copyOf(version.getBytes(UTF_8), BYTES)));
    }

    static String read(SocketChannel channel) throws IOException {
        return new String(Channels.newInputStream(channel).readNBytes(BYTES), UTF_8).trim();
    }
}
