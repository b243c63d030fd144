package org.backplane.benchmarks.job;

import java.nio.DoubleBuffer;
import org.backplane.ffi.Ffi;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/**
 * Room for some doubles, once in an array and once in native memory. All contenders use these same two, so none is
 * favoured by its pages or by where they fall in the caches.
 */
public final class Buffer {
    private static final int PAGE = 4096;

    /** Where in a page the elements of a large array start, as do those of a large block from C's malloc. */
    private static final int HEADER = 16;

    /**
     * G1 gives an array of this length regions of its own, so it starts at a known place and never moves. A smaller one
     * could start anywhere, and some distances between source and target make a copy several times slower.
     */
    private static final int LARGE_ARRAY = 2 << 20;

    private final double[] array;
    private final Span<Double> span;
    private final DoubleBuffer direct;
    private final long address;

    /** The native memory is freed by the collector. */
    public Buffer(Allocator allocator, Ffi ffi, int count) {
        Allocation<Double> memory = allocator.allocate(ElementType.DOUBLE, (long) count + PAGE / Double.BYTES);
        long base = ffi.address(memory.buffer(0, 1));
        if (base == 0) {
            throw new IllegalStateException("the allocator's memory has no address that C could be given");
        }
        int skipped = Math.floorMod(HEADER - base, PAGE) / Double.BYTES;
        this.array = new double[Math.max(count, LARGE_ARRAY)];
        this.span = memory.span().slice(skipped, count);
        this.direct = memory.buffer(skipped, count).asDoubleBuffer();
        this.address = base + (long) skipped * Double.BYTES;
    }

    /** The elements are at its start. */
    public double[] array() {
        return array;
    }

    /** The array or the native memory, as a span. */
    public Span<Double> span(boolean ofArray) {
        return ofArray ? Span.of(array).slice(0, span.count()) : span;
    }

    /** The array or the native memory, as an NIO buffer. */
    public DoubleBuffer elements(boolean ofArray) {
        return ofArray ? DoubleBuffer.wrap(array).slice(0, direct.capacity()) : direct;
    }

    /** Where the native memory is. */
    public long address() {
        return address;
    }
}
