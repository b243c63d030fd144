package org.backplane.mpi.relay;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/**
 * Objects on a socket. Both ends run this bundle, as the same user, in a private folder. One thread may read while
 * another writes, which the JDK's own streams on a channel do not allow before Java 19.
 */
final class Wire {
    /** The JDK copies each read or write through native memory of its size, and keeps that. */
    private static final int PIECE = 1 << 17;

    private final SocketChannel channel;
    private final ObjectOutputStream out;
    private final ObjectInputStream in;

    /** Waits for the other end to do the same. */
    Wire(SocketChannel channel) throws IOException {
        this.channel = channel;
        out = new ObjectOutputStream(new BufferedOutputStream(new Out(), PIECE)) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object value) {
                return Recipe.ifNeeded(value);
            }
        };
        out.flush();
        in = new ObjectInputStream(new BufferedInputStream(new In(), PIECE)) {
            {
                enableResolveObject(true);
            }

            @Override
            protected Object resolveObject(Object value) {
                return value instanceof Recipe recipe ? recipe.maker().make() : value;
            }
        };
        // An application's own filter is meant for strangers' data.
        in.setObjectInputFilter(info -> ObjectInputFilter.Status.ALLOWED);
    }

    void write(Object message) throws IOException {
        out.writeObject(message);
        // Both streams would remember every object. The reader sees a reset only on its way to the next one.
        out.reset();
        out.writeObject(null);
        out.flush();
    }

    Object read() throws IOException {
        try {
            Object message = in.readObject();
            in.readObject();
            return message;
        } catch (ClassNotFoundException e) {
            throw new InvalidClassException(e.getMessage(), "it is missing here");
        }
    }

    private final class Out extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            for (int done = 0; done < length; ) {
                done += channel.write(ByteBuffer.wrap(bytes, offset + done, Math.min(PIECE, length - done)));
            }
        }
    }

    private final class In extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return channel.read(ByteBuffer.wrap(bytes, offset, Math.min(PIECE, length)));
        }
    }
}
