package mpjbuf;

import java.util.Objects;

/** The bytes that {@code Comm.Pack} fills, and that travel as {@code MPI.PACKED}. */
public class Buffer {
    private final byte[] bytes;
    private int size;

    public Buffer(int capacity) {
        bytes = new byte[capacity];
    }

    /** The data is kept here, so the raw buffer and the offset in it are not used. */
    public Buffer(RawBuffer raw, int offset, int capacity) {
        this(capacity);
    }

    /** Does nothing: packed data can be read at once. */
    public void commit() throws BufferException {}

    public void clear() throws BufferException {
        size = 0;
    }

    public void free() {
        size = 0;
    }

    public int getCapacity() {
        return bytes.length;
    }

    /** The number of bytes that have been packed. */
    public int getSize() {
        return size;
    }

    public void setSize(int size) {
        this.size = Objects.checkIndex(size, bytes.length + 1);
    }

    /** The array itself. */
    public byte[] getDynamicBuffer() {
        return bytes;
    }
}
