package org.backplane.gpu.opencl;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.HostAccess;

/** Native memory for the arguments and results of a few calls. */
final class Scratch implements AutoCloseable {
    private final HostAccess access;
    private final List<Block> blocks = new ArrayList<>();

    Scratch(HostAccess access) {
        this.access = access;
    }

    Block block(long bytes) {
        Block block = access.borrow(bytes);
        blocks.add(block);
        return block;
    }

    /** The address of an array of pointers or sizes. */
    long longs(long... values) {
        Block block = block((long) values.length * Long.BYTES);
        block.buffer().asLongBuffer().put(values);
        return block.address();
    }

    /** The address of a C string. */
    long text(String text) {
        byte[] bytes = (text + '\0').getBytes(StandardCharsets.UTF_8);
        Block block = block(bytes.length);
        block.buffer().put(0, bytes);
        return block.address();
    }

    /** Calls a function that returns an object, and its status through the pointer that it is given. */
    long create(String function, LongUnaryOperator call) {
        Block status = block(Integer.BYTES);
        long object = call.applyAsLong(status.address());
        Status.check(function, status.buffer().getInt(0));
        return object;
    }

    @Override
    public void close() {
        blocks.forEach(Block::giveBack);
    }
}
