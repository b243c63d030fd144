package org.backplane.memory.spi;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Host memory at a fixed address, of any size. Java reaches it through buffers that each cover a part. */
public abstract non-sealed class NativeMemory extends OwnedMemory {
    /** A window starts at each GiB, and reaches so far into the next that no copy needs two. */
    private static final int WINDOW_SHIFT = 30;

    private static final int WINDOW_STEP = 1 << WINDOW_SHIFT;

    private final long address;
    private final @Nullable Views[] windows;

    protected NativeMemory(long address, long bytes) {
        super(bytes);
        this.address = address;
        this.windows = new Views[(int) (bytes >> WINDOW_SHIFT) + 1];
    }

    /** The address of the first byte, which is valid while this memory is retained. */
    public final long address() {
        return address;
    }

    /** Views a part of this memory. */
    protected abstract ByteBuffer view(long start, int bytes);

    @Override
    final Object carrier(Primitive as, long offset) {
        int number = (int) (offset >> WINDOW_SHIFT);
        Views window = windows[number];
        if (window == null) {
            long start = (long) number << WINDOW_SHIFT;
            window = new Views(view(address + start, (int) Math.min(bytes() - start, WINDOW_STEP + LONGEST_COPY)));
            windows[number] = window;
        }
        return window.as(as, offset);
    }

    @Override
    final int index(Primitive as, long offset) {
        return super.index(as, offset & (WINDOW_STEP - 1));
    }

    @Override
    public String toString() {
        return "native memory";
    }
}
