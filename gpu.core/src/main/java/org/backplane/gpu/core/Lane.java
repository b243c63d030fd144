package org.backplane.gpu.core;

import java.util.concurrent.atomic.AtomicLong;
import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Recording;
import org.backplane.gpu.spi.Steps;

/** A provider's queue that knows when it is idle, so that waiting for it then costs nothing. */
final class Lane implements Steps {
    private final Queue queue;
    private final AtomicLong enqueued = new AtomicLong();
    private final AtomicLong finished = new AtomicLong();

    Lane(Queue queue) {
        this.queue = queue;
    }

    @Override
    public void copy(Direction direction, long from, long to, long bytes) {
        try {
            queue.copy(direction, from, to, bytes);
        } finally {
            count();
        }
    }

    @Override
    public void fill(long address, long pattern, int elementBytes, long count) {
        try {
            queue.fill(address, pattern, elementBytes, count);
        } finally {
            count();
        }
    }

    @Override
    public void launch(Entry entry, Grid grid, long[] arguments) {
        synchronized (entry) {
            queue.launch(entry, grid, arguments);
        }
        count();
    }

    void replay(Recording recording) {
        try {
            synchronized (recording) {
                recording.replay(queue);
            }
        } finally {
            // A replay that fails may have started its first steps.
            count();
        }
    }

    long mark() {
        long event = queue.mark();
        count();
        return event;
    }

    void after(long event) {
        queue.after(event);
        count();
    }

    void await() {
        long target = enqueued.get();
        if (finished.get() < target) {
            queue.await();
            finished.accumulateAndGet(target, Math::max);
        }
    }

    void close() {
        queue.close();
    }

    /** Follows each step, so that a wait which has seen the count covers the step. A failed one may be half done. */
    private void count() {
        enqueued.incrementAndGet();
    }
}
