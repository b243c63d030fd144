package org.backplane.memory.host;

import java.nio.ByteBuffer;
import org.backplane.ffi.Ffi;
import org.jspecify.annotations.Nullable;

/**
 * Native working memory, borrowed from {@link HostAccess#borrow} by one user at a time. It starts with arbitrary
 * contents. The collector never frees it, so one that is not given back stays valid for C.
 */
public final class Block extends HeapMemory {
    private final BlockPool pool;
    private final long allocated;
    private @Nullable ByteBuffer buffer;

    /** The pool's clock when the block was given back. */
    long idleSince;

    Block(BlockPool pool, Ffi ffi, long allocated, long bytes) {
        super(ffi, allocated, bytes);
        this.pool = pool;
        this.allocated = allocated;
    }

    /** The whole of a block below 2 GiB, in native byte order. */
    public ByteBuffer buffer() {
        ByteBuffer known = buffer;
        if (known == null) {
            known = view(address(), Math.toIntExact(bytes()));
            buffer = known;
        }
        return known;
    }

    /** Ends the loan. The block must not be used again. */
    public void giveBack() {
        pool.give(this);
    }

    @Override
    protected void free() {
        pool.heap().free(allocated);
    }
}
