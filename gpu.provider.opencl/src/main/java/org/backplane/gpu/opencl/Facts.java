package org.backplane.gpu.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.backplane.memory.host.Block;
import org.backplane.memory.host.HostAccess;
import org.backplane.memory.host.Scratch;

/** What one of the {@code clGet...Info} functions tells about one object. */
final class Facts {
    private final HostAccess access;
    private final String function;
    private final Query query;

    Facts(HostAccess access, String function, Query query) {
        this.access = access;
        this.function = function;
        this.query = query;
    }

    /** An unsigned number of 4 bytes, or a number of 8. */
    long number(int what) {
        ByteBuffer value = bytes(what);
        return value.limit() == Integer.BYTES ? Integer.toUnsignedLong(value.getInt(0)) : value.getLong(0);
    }

    /** A number, cut down to the largest {@code int}. */
    int integer(int what) {
        return (int) Math.min(number(what), Integer.MAX_VALUE);
    }

    boolean flag(int what) {
        return number(what) != 0;
    }

    String text(int what) {
        // This also takes the NUL off.
        return StandardCharsets.UTF_8.decode(bytes(what)).toString().trim();
    }

    /** Whether the object answers at all, as one of an earlier version of OpenCL may not. */
    boolean knows(int what) {
        try (Scratch scratch = new Scratch(access)) {
            return query.ask(what, 0, 0, scratch.longs(0)) == 0;
        }
    }

    ByteBuffer bytes(int what) {
        try (Scratch scratch = new Scratch(access)) {
            Block size = scratch.block(Long.BYTES);
            Status.check(function, query.ask(what, 0, 0, size.address()));
            byte[] value = new byte[Math.toIntExact(size.buffer().getLong(0))];
            if (value.length > 0) {
                Block block = scratch.block(value.length);
                Status.check(function, query.ask(what, value.length, block.address(), 0));
                block.buffer().get(0, value);
            }
            return ByteBuffer.wrap(value).order(ByteOrder.nativeOrder());
        }
    }

    /** The last four parameters, which all those functions share. */
    @FunctionalInterface
    interface Query {
        int ask(int what, long capacity, long value, long size);
    }
}
