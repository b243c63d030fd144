package org.backplane.memory.host;

import java.nio.ByteBuffer;
import org.backplane.ffi.Ffi;
import org.backplane.memory.spi.NativeMemory;

/** Memory from the C heap, which starts on a cache line. */
abstract class HeapMemory extends NativeMemory {
    static final int ALIGNMENT = 64;

    private final Ffi ffi;

    /** Lies within the {@code bytes + ALIGNMENT} bytes that were allocated at {@code allocated}. */
    HeapMemory(Ffi ffi, long allocated, long bytes) {
        super((allocated + ALIGNMENT - 1) & -ALIGNMENT, bytes);
        this.ffi = ffi;
    }

    @Override
    protected final ByteBuffer view(long start, int bytes) {
        return ffi.view(start, bytes);
    }
}
