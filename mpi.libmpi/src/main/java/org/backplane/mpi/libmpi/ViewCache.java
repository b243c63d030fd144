package org.backplane.mpi.libmpi;

import java.nio.ByteBuffer;
import org.backplane.ffi.Ffi;
import org.jspecify.annotations.Nullable;

/**
 * Views of the buffers that a library gives a callback, which are mostly the same ones from call to call. A view that
 * outlives its memory does no harm, since it is used only when the library names that place again.
 */
final class ViewCache {
    private static final int SLOTS = 64;

    private final Ffi ffi;
    private final long[] addresses = new long[SLOTS];
    private final @Nullable ByteBuffer[] views = new ByteBuffer[SLOTS];
    private int oldest;

    ViewCache(Ffi ffi) {
        this.ffi = ffi;
    }

    /** As {@link Ffi#view}. The caller leaves its position, limit and order alone. */
    ByteBuffer view(long address, int bytes) {
        for (int slot = 0; slot < SLOTS; slot++) {
            ByteBuffer known = addresses[slot] == address ? views[slot] : null;
            if (known != null && known.capacity() == bytes) {
                return known;
            }
        }
        ByteBuffer view = ffi.view(address, bytes);
        addresses[oldest] = address;
        views[oldest] = view;
        oldest = (oldest + 1) % SLOTS;
        return view;
    }
}
