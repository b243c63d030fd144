package org.backplane.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** What a rank sends to the command that has started its job. */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
record Message(Kind kind, int number, byte[] bytes) {
    private static final int HEADER = 1 + 2 * Integer.BYTES;

    Message(Kind kind, int number) {
        this(kind, number, new byte[0]);
    }

    static Message hello(RankName name) {
        return new Message(Kind.HELLO, name.rank(), name.spawned().getBytes(UTF_8));
    }

    static Message failed(int status, String text) {
        return new Message(Kind.FAILED, status, text.getBytes(UTF_8));
    }

    static Message read(DataInputStream stream) throws IOException {
        int kind = stream.readUnsignedByte();
        int number = stream.readInt();
        int length = stream.readInt();
        byte[] bytes = stream.readNBytes(Math.max(length, 0));
        if (kind >= Kind.values().length || bytes.length != length) {
            throw new IOException("Not a whole message");
        }
        return new Message(Kind.values()[kind], number, bytes);
    }

    ByteBuffer encode() {
        return ByteBuffer.allocate(HEADER + bytes.length)
                .put((byte) kind.ordinal())
                .putInt(number)
                .putInt(bytes.length)
                .put(bytes)
                .flip();
    }

    enum Kind {
        /** The number is the rank, and the bytes are the title of its program if that was spawned. */
        HELLO,
        OUT,
        ERR,
        /** The bytes are the rows of a {@link ProfileTable}. */
        PROFILE,
        FINISHED,
        EXITING,
        /** The number is the status, and the bytes are the text. */
        FAILED
    }
}
