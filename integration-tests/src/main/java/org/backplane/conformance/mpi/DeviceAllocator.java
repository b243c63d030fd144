package org.backplane.conformance.mpi;

import java.nio.ByteBuffer;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Puts a trial's allocations on a device, so that each operation is tried on device spans. */
record DeviceAllocator(Device device) implements Allocator {
    @Override
    public <T> Allocation<T> allocate(ElementType<T> type, long count) {
        return new OnDevice<>(device.allocate(type, count));
    }

    private record OnDevice<T>(DeviceAllocation<T> memory) implements Allocation<T> {
        @Override
        public Span<T> span() {
            return memory.span();
        }

        @Override
        public ByteBuffer buffer(long start, int count) {
            throw new UnsupportedOperationException("no buffer views " + memory);
        }

        @Override
        public void close() {
            memory.close();
        }
    }
}
