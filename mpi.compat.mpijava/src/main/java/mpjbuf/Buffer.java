package mpjbuf;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import org.backplane.memory.Span;
import org.backplane.mpi.ObjectCodec;
import org.backplane.mpi.compat.Binding;
import org.backplane.mpi.compat.Spans;

/**
 * Bytes that are written and then read in order, and that travel as {@code MPI.PACKED}. It grows as needed. A section
 * is a type and a count before some elements; {@code Comm.Pack} makes none, so what it packs is plain MPI on the wire.
 */
public class Buffer {
    public static final int SECTION_OVERHEAD = 2 * Integer.BYTES;

    /** What MPJ Express pads a section to. Nothing is padded here. */
    public static final int ALIGNMENT_UNIT = 8;

    private static final int NO_SECTION = -1;
    private static final Binding BINDING = new Binding(Buffer.class);

    private byte[] bytes;
    private int size;
    private boolean writable = true;

    /** Where the count of the section that is being written lies. */
    private int counter = NO_SECTION;

    private int position;
    private int sectionSize;
    private int remaining;

    /** Objects that were written together with some that have been read. */
    private Iterator<Object> unread = Collections.emptyIterator();

    public Buffer(int capacity) {
        bytes = new byte[capacity];
    }

    /** The data is kept here, so the raw buffer and the offset in it are not used. */
    public Buffer(RawBuffer raw, int offset, int capacity) {
        this(capacity);
    }

    /** Ends writing, and starts reading from the beginning. */
    public void commit() throws BufferException {
        rewind(false);
    }

    public void clear() throws BufferException {
        free();
    }

    public void free() {
        size = 0;
        rewind(true);
    }

    public boolean isWritable() {
        return writable;
    }

    public void putSectionHeader(Type type) throws BufferException {
        append(Span.of(new int[] {type.getCode(), 0}));
        counter = size - Integer.BYTES;
    }

    public Type getSectionHeader() throws BufferException {
        int[] header = new int[2];
        take(Span.of(header));
        sectionSize = header[1];
        remaining = header[1];
        return Type.getType(header[0]);
    }

    /** The elements of the section that is being read. */
    public int getSectionSize() throws BufferException {
        return sectionSize;
    }

    /** Those of them that have not been read. */
    public int getRemaining() throws BufferException {
        return Math.max(remaining, 0);
    }

    public void write(byte[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(short[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(int[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(long[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(char[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(float[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(double[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    public void write(boolean[] source, int offset, int count) throws BufferException {
        put(Span.of(source).slice(offset, count));
    }

    /** The objects are serialised at once. */
    public void write(Object[] source, int offset, int count) throws BufferException {
        Objects.checkFromIndexSize(offset, count, source.length);
        if (count > 0) {
            byte[] encoded = codec().encode(Arrays.copyOfRange(source, offset, offset + count));
            append(Span.of(new int[] {encoded.length}));
            append(Span.of(encoded));
            addToSection(count);
        }
    }

    public void read(byte[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(short[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(int[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(long[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(char[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(float[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(double[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(boolean[] target, int offset, int count) throws BufferException {
        get(Span.of(target).slice(offset, count));
    }

    public void read(Object[] target, int offset, int count) throws BufferException {
        Objects.checkFromIndexSize(offset, count, target.length);
        for (int i = offset; i < offset + count; i++) {
            if (!unread.hasNext()) {
                int[] length = new int[1];
                take(Span.of(length));
                Object[] objects =
                        codec().decode(bytes, advance(length[0]), length[0], Binding.anything(Object[].class));
                unread = Arrays.asList(objects).iterator();
            }
            target[i] = unread.next();
        }
        remaining -= count;
    }

    public int getCapacity() {
        return bytes.length;
    }

    /** The number of bytes that have been written or received. */
    public int getSize() {
        return size;
    }

    public void setSize(int size) {
        this.size = Objects.checkIndex(size, bytes.length + 1);
    }

    /** The array that holds everything, and not only the objects as in MPJ Express. */
    public byte[] getDynamicBuffer() {
        return bytes;
    }

    public void setDynamicBuffer(byte[] bytes) {
        this.bytes = bytes;
        size = Math.min(size, bytes.length);
    }

    private void rewind(boolean toWrite) {
        writable = toWrite;
        counter = NO_SECTION;
        position = 0;
        unread = Collections.emptyIterator();
    }

    private void put(Span<?> elements) throws BufferException {
        append(elements);
        addToSection((int) elements.count());
    }

    private void get(Span<?> elements) throws BufferException {
        take(elements);
        remaining -= (int) elements.count();
    }

    private void addToSection(int count) {
        if (counter != NO_SECTION) {
            ByteBuffer all = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
            all.putInt(counter, all.getInt(counter) + count);
        }
    }

    private void append(Span<?> elements) throws BufferException {
        if (!writable) {
            throw new BufferException("the buffer is being read; call clear before writing to it again");
        }
        int end = Math.toIntExact(size + elements.bytes());
        if (end > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
        }
        Spans.as(elements, elements.type()).copyTo(at(size, elements));
        size = end;
    }

    private void take(Span<?> elements) throws BufferException {
        at(advance(elements.bytes()), elements).copyTo(Spans.as(elements, elements.type()));
    }

    /** Passes some bytes, and returns where they start. */
    private int advance(long length) throws BufferException {
        if (length < 0 || length > size - position) {
            throw new BufferException("cannot read " + length + " bytes where " + (size - position)
                    + " are left; read the types and counts that were written");
        }
        int start = position;
        position += (int) length;
        return start;
    }

    private Span<Object> at(int start, Span<?> elements) {
        return Spans.as(Span.of(bytes).slice(start, elements.bytes()), elements.type());
    }

    private static ObjectCodec codec() {
        return BINDING.find().self().objects();
    }
}
