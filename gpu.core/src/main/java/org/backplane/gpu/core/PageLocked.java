package org.backplane.gpu.core;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.backplane.ffi.Ffi;
import org.backplane.gpu.spi.Context;
import org.backplane.memory.Span;
import org.backplane.memory.spi.Memory;
import org.backplane.memory.spi.NativeMemory;

/** Host memory that one context's device copies directly. */
final class PageLocked extends NativeMemory {
    private final Context context;
    private final Ffi ffi;
    private final Consumer<PageLocked> disposal;

    /** Allocates; {@code disposal} must in the end call {@link #giveBack}. */
    PageLocked(Context context, Ffi ffi, long bytes, Consumer<PageLocked> disposal) {
        super(context.allocatePageLocked(Math.max(bytes, 1)), bytes);
        this.context = context;
        this.ffi = ffi;
        this.disposal = disposal;
    }

    /** The address of memory that is page-locked for a context, else 0. */
    static long addressOf(Memory memory, Context context) {
        return memory instanceof PageLocked locked && locked.context == context ? locked.address() : 0;
    }

    void clear() {
        Memory zeroes = Span.of(new byte[(int) Math.min(bytes(), 1 << 16)]).memory();
        for (long done = 0; done < bytes(); done += zeroes.bytes()) {
            copyRetained(zeroes, 0, this, done, Math.min(zeroes.bytes(), bytes() - done));
        }
    }

    void giveBack() {
        context.freePageLocked(address());
    }

    @Override
    protected ByteBuffer view(long start, int bytes) {
        return ffi.view(start, bytes);
    }

    @Override
    protected void free() {
        disposal.accept(this);
    }

    @Override
    public String toString() {
        return "page-locked memory";
    }
}
