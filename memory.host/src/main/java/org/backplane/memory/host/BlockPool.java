package org.backplane.memory.host;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.backplane.ffi.Ffi;

/**
 * Keeps blocks for reuse, because fresh pages cost several times as much as a copy. Sizes are powers of two; pages that
 * are never touched cost nothing. Idle blocks are bounded in total, and go back to the system within seconds.
 */
final class BlockPool {
    static final long MOST_IDLE_BYTES = 1L << 30;

    private static final int SMALLEST = 64;
    private static final long TICK_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final Ffi ffi;
    private final Heap heap;
    private final Thread trimmer = new Thread(this::trimUntilClosed, "backplane-staging-trimmer");

    /** The idle blocks of each size, by its logarithm, newest first. */
    private final List<Deque<Block>> idle = new ArrayList<>();

    private long idleBytes;
    private long clock;
    private boolean closed;

    BlockPool(Ffi ffi) {
        this.ffi = ffi;
        this.heap = ffi.libc().bind(Heap.class);
        for (int logarithm = 0; logarithm < Long.SIZE; logarithm++) {
            idle.add(new ArrayDeque<>(0));
        }
        trimmer.setDaemon(true);
        trimmer.setContextClassLoader(null);
        trimmer.start();
    }

    Heap heap() {
        return heap;
    }

    Block take(long bytes) {
        long size = Long.highestOneBit(Math.max(bytes, SMALLEST) - 1) << 1;
        synchronized (this) {
            Block block = shelf(size).pollFirst();
            if (block != null) {
                idleBytes -= size;
                return block;
            }
        }
        // Rounding up serves reuse alone, and might make the system refuse.
        size = size > MOST_IDLE_BYTES ? bytes : size;
        long allocated = heap.malloc(size + HeapMemory.ALIGNMENT);
        if (allocated == 0) {
            throw new OutOfMemoryError("the system refused " + size + " bytes of native memory for a copy of a span;"
                    + " move less at a time, or keep the data in an Allocation");
        }
        return new Block(this, ffi, allocated, size);
    }

    void give(Block block) {
        synchronized (this) {
            if (!closed && idleBytes + block.bytes() <= MOST_IDLE_BYTES) {
                block.idleSince = clock;
                shelf(block.bytes()).addFirst(block);
                idleBytes += block.bytes();
                return;
            }
        }
        block.close();
    }

    synchronized long idleBytes() {
        return idleBytes;
    }

    /** Frees what is idle. Blocks can still be taken, and are then freed as they come back. */
    void close() {
        synchronized (this) {
            closed = true;
        }
        trim();
        LockSupport.unpark(trimmer);
    }

    private Deque<Block> shelf(long size) {
        return idle.get(Long.numberOfTrailingZeros(size));
    }

    private void trimUntilClosed() {
        do {
            LockSupport.parkNanos(TICK_NANOS);
        } while (trim());
    }

    /** Frees the blocks that have been idle for a whole tick, and returns whether the pool is open. */
    private boolean trim() {
        List<Block> stale = new ArrayList<>();
        boolean open;
        synchronized (this) {
            open = !closed;
            for (Deque<Block> shelf : idle) {
                while (!shelf.isEmpty() && (closed || shelf.getLast().idleSince < clock)) {
                    idleBytes -= shelf.getLast().bytes();
                    stale.add(shelf.removeLast());
                }
            }
            clock++;
        }
        stale.forEach(Block::close);
        return open;
    }
}
