package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.HostAccess;

/** Native memory for the pointer arguments of a call that is not on the path of a message. */
final class Arguments implements AutoCloseable {
    private final HostAccess access;
    private final int handleBytes;
    private final List<Block> blocks = new ArrayList<>();

    Arguments(HostAccess access, int handleBytes) {
        this.access = access;
        this.handleBytes = handleBytes;
    }

    /** Zeroed bytes for C to fill. */
    long room(int bytes) {
        return bytes(new byte[bytes]);
    }

    long text(String value) {
        return bytes((value + '\0').getBytes(StandardCharsets.UTF_8));
    }

    long ints(int... values) {
        Block block = borrow((long) values.length * Integer.BYTES);
        block.buffer().asIntBuffer().put(0, values);
        return block.address();
    }

    long handle(long value) {
        Block block = borrow(handleBytes);
        Library.putHandle(block.buffer(), 0, handleBytes, value);
        return block.address();
    }

    int[] intsAt(long address, int count) {
        int[] values = new int[count];
        at(address).asIntBuffer().get(0, values);
        return values;
    }

    int intAt(long address) {
        return at(address).getInt(0);
    }

    long pointerAt(long address) {
        return at(address).getLong(0);
    }

    long handleAt(long address) {
        return Library.getHandle(at(address), 0, handleBytes);
    }

    @Override
    public void close() {
        blocks.forEach(Block::giveBack);
        blocks.clear();
    }

    private long bytes(byte[] values) {
        Block block = borrow(values.length);
        block.buffer().put(0, values);
        return block.address();
    }

    private Block borrow(long bytes) {
        Block block = access.borrow(bytes);
        blocks.add(block);
        return block;
    }

    private ByteBuffer at(long address) {
        for (Block block : blocks) {
            if (block.address() == address) {
                return block.buffer();
            }
        }
        throw new IllegalArgumentException("the address is not one of these arguments");
    }
}
