package org.backplane.gpu.core;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.Steps;
import org.backplane.memory.spi.ArrayMemory;
import org.backplane.memory.spi.Memory;
import org.jspecify.annotations.Nullable;

/** A session's copies that finish before they return. Each takes a {@link Ferry}, of which a few are kept. */
final class Transfers {
    private static final int MOST_IDLE = 8;

    /** One core copies more slowly than the bus does, so each this many bytes of an array are worth a thread. */
    private static final long BYTES_PER_THREAD = 8 << 20;

    private static final int MOST_THREADS =
            Math.min(MOST_IDLE, Runtime.getRuntime().availableProcessors() / 2);

    private final Site site;
    private final Context context;
    private final Deque<Ferry> idle = new ArrayDeque<>();

    Transfers(Site site, Context context) {
        this.site = site;
        this.context = context;
    }

    /** Copies to or from host memory, which the caller has retained. */
    void copy(Steps.Direction direction, long device, Memory host, long offset, long bytes) {
        int threads = (int) Math.min(MOST_THREADS, bytes / BYTES_PER_THREAD);
        if (threads > 1 && host instanceof ArrayMemory && !site.info.traits().integrated()) {
            copyInParts(threads, direction, device, host, offset, bytes);
        } else if (bytes > 0) {
            Ferry ferry = take();
            try {
                ferry.copy(direction, device, host, offset, bytes);
            } finally {
                giveBack(ferry);
            }
        }
    }

    void copyWithin(long from, long to, long bytes) {
        if (bytes > 0) {
            Ferry ferry = take();
            try {
                ferry.copyWithin(from, to, bytes);
            } finally {
                giveBack(ferry);
            }
        }
    }

    void clear(long address, long bytes) {
        if (bytes > 0) {
            use(ferry -> ferry.clear(address, bytes));
        }
    }

    /** Called when no copy is under way. */
    void close() {
        idle.forEach(Ferry::close);
        idle.clear();
    }

    /** Every part has finished before a failure of any is thrown, since the caller will then let the memory go. */
    private void copyInParts(int parts, Steps.Direction direction, long device, Memory host, long offset, long bytes) {
        long share = bytes / parts & -Long.BYTES;
        AtomicReference<@Nullable Failure> failed = new AtomicReference<>();
        IntStream.range(0, parts).parallel().forEach(part -> {
            long start = part * share;
            long size = part == parts - 1 ? bytes - start : share;
            try {
                use(ferry -> ferry.copy(direction, device + start, host, offset + start, size));
            } catch (Failure failure) {
                failed.set(failure);
            }
        });
        Failure failure = failed.get();
        if (failure != null) {
            throw failure;
        }
    }

    private void use(Consumer<Ferry> action) {
        Ferry ferry = take();
        try {
            action.accept(ferry);
        } finally {
            giveBack(ferry);
        }
    }

    private Ferry take() {
        Ferry ferry;
        synchronized (this) {
            ferry = idle.poll();
        }
        return ferry != null ? ferry : new Ferry(site, context);
    }

    private void giveBack(Ferry ferry) {
        synchronized (this) {
            if (idle.size() < MOST_IDLE) {
                idle.push(ferry);
                return;
            }
        }
        ferry.close();
    }
}
