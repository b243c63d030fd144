package org.backplane.launcher;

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

    static Message read(DataInputStream stream) throws IOException {
        Kind kind = Kind.values()[stream.readByte()];
        int number = stream.readInt();
        byte[] bytes = new byte[stream.readInt()];
        stream.readFully(bytes);
        return new Message(kind, number, bytes);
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
