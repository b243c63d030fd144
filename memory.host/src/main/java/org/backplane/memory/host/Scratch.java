package org.backplane.memory.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Native memory for the arguments and results of a few calls on one thread. What is put in it is known by its address.
 */
public class Scratch implements AutoCloseable {
    private final HostAccess access;
    private final List<Block> blocks = new ArrayList<>();

    public Scratch(HostAccess access) {
        this.access = access;
    }

    /** What a call writes at the address that it is given: a handle or a size, or in the low half an {@code int}. */
    public static long result(HostAccess access, LongConsumer call) {
        Block block = access.borrow(Long.BYTES);
        try {
            block.buffer().putLong(0, 0);
            call.accept(block.address());
            return block.buffer().getLong(0);
        } finally {
            block.giveBack();
        }
    }

    /** A copy of some bytes, with a NUL after them. */
    public long bytes(byte[] bytes) {
        Block block = block(bytes.length + 1L);
        block.buffer().put(0, bytes).put(bytes.length, (byte) 0);
        return block.address();
    }

    public long zeros(int count) {
        return bytes(new byte[count]);
    }

    public long text(String text) {
        return bytes(text.getBytes(UTF_8));
    }

    public long ints(int... values) {
        Block block = block((long) values.length * Integer.BYTES);
        block.buffer().asIntBuffer().put(values);
        return block.address();
    }

    public long longs(long... values) {
        Block block = block((long) values.length * Long.BYTES);
        block.buffer().asLongBuffer().put(values);
        return block.address();
    }

    public ByteBuffer view(long address, int bytes) {
        return access.ffi().view(address, bytes);
    }

    @Override
    public void close() {
        blocks.forEach(Block::giveBack);
        blocks.clear();
    }

    /** At least this many bytes, with any contents. */
    public Block block(long bytes) {
        Block block = access.borrow(bytes);
        blocks.add(block);
        return block;
    }
}
