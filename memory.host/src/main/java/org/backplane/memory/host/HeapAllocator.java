package org.backplane.memory.host;

import java.lang.ref.Cleaner;
import org.backplane.ffi.Ffi;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Allocates from the C heap. An allocation stays usable after this service has gone. */
@Component
public final class HeapAllocator implements Allocator {
    /** More than any address space, and small enough for sums not to overflow. */
    private static final long MOST_BYTES = 1L << 56;

    private final Ffi ffi;
    private final Heap heap;
    private final Cleaner cleaner = Cleaner.create();

    @Activate
    public HeapAllocator(@Reference(policyOption = ReferencePolicyOption.GREEDY) Ffi ffi) {
        this.ffi = ffi;
        this.heap = ffi.libc().bind(Heap.class);
    }

    @Override
    public <T> Allocation<T> allocate(ElementType<T> type, long count) {
        if (count < 0) {
            throw new IllegalArgumentException("cannot allocate " + count + " elements; the count is negative");
        }
        long bytes = count * type.bytes();
        long allocated = count > MOST_BYTES / type.bytes() ? 0 : heap.calloc(1, bytes + HeapMemory.ALIGNMENT);
        if (allocated == 0) {
            throw new OutOfMemoryError("the system refused native memory for " + count + " elements of " + type
                    + "; ask for fewer, or close allocations that are no longer needed");
        }
        return new NativeAllocation<>(new Owned(allocated, bytes), type, ffi, cleaner);
    }

    private final class Owned extends HeapMemory {
        private final Cleaner.Cleanable cleanable;

        Owned(long allocated, long bytes) {
            super(ffi, allocated, bytes);
            cleanable = cleaner.register(this, new Free(heap, allocated));
        }

        @Override
        protected void free() {
            cleanable.clean();
        }
    }

    private record Free(Heap heap, long allocated) implements Runnable {
        @Override
        public void run() {
            heap.free(allocated);
        }
    }
}
