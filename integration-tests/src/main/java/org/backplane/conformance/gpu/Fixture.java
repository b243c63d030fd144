package org.backplane.conformance.gpu;

import java.util.ArrayDeque;
import java.util.Deque;
import org.backplane.gpu.Device;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;

/** The services under test, and what the running case has made. */
final class Fixture {
    final Gpu gpu;
    final Device device;
    final Allocator allocator;

    private final Deque<Runnable> closers = new ArrayDeque<>();

    Fixture(Gpu gpu, Allocator allocator) {
        this.gpu = gpu;
        this.device = gpu.current();
        this.allocator = allocator;
    }

    synchronized void later(Runnable closer) {
        closers.push(closer);
    }

    synchronized void closeAll() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
