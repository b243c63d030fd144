package org.backplane.memory.host;

import java.lang.ref.Cleaner;
import java.nio.ByteBuffer;
import org.backplane.ffi.Ffi;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.memory.spi.NativeMemory;

/**
 * Hands native memory of any origin to a user.
 *
 * @param <T> the Java class of one element's value
 */
public final class NativeAllocation<T> implements Allocation<T> {
    private final NativeMemory memory;
    private final Span<T> span;
    private final Ffi ffi;
    private final Cleaner cleaner;

    /** Takes the memory over. The cleaner notices when the buffers that were taken from it have gone. */
    public NativeAllocation(NativeMemory memory, ElementType<T> type, Ffi ffi, Cleaner cleaner) {
        this.memory = memory;
        this.span = Span.of(memory, type);
        this.ffi = ffi;
        this.cleaner = cleaner;
    }

    @Override
    public Span<T> span() {
        return span;
    }

    @Override
    public ByteBuffer buffer(long start, int count) {
        Span<T> part = span.slice(start, count);
        if (part.bytes() > Integer.MAX_VALUE - Long.BYTES) {
            throw new IndexOutOfBoundsException(
                    "a buffer cannot hold " + part + "; take several buffers of less than 2 GiB");
        }
        if (!memory.retain()) {
            throw new IllegalStateException("the allocation is closed; take buffers from it before closing it");
        }
        ByteBuffer buffer = ffi.view(memory.address() + part.offset(), (int) part.bytes());
        cleaner.register(buffer, memory::release);
        return buffer;
    }

    @Override
    public void close() {
        memory.close();
    }

    @Override
    public String toString() {
        return "allocation of " + span;
    }
}
