package org.backplane.memory.spi;

import org.backplane.memory.Layout;

/**
 * The bytes that a layout selects from other memory, as if they were packed. They can be cut anywhere, whatever the
 * unit of that memory. {@link Memory#copyRetained} reaches them.
 */
public final class SelectedMemory extends Memory {
    final Runs runs;

    private final Memory whole;
    private final long origin;
    private final Layout<?> layout;

    /**
     * Selects with the layout's origin at an offset of {@code whole}.
     *
     * @throws IndexOutOfBoundsException if an element is outside that memory
     */
    public SelectedMemory(Memory whole, long origin, Layout<?> layout) {
        super(whole, layout.size());
        long low = origin + layout.trueLowerBound();
        if (origin < 0 || low < 0 || layout.trueExtent() > whole.bytes() - low) {
            throw new IndexOutOfBoundsException(layout + " from byte " + origin + " does not lie in " + whole);
        }
        this.whole = whole;
        this.origin = origin;
        this.layout = layout;
        this.runs = layout.shape().runs();
    }

    /** The memory that has the gaps, which may be a selection too. */
    public Memory whole() {
        return whole;
    }

    /** Where in {@link #whole()} the layout's origin is. */
    public long origin() {
        return origin;
    }

    public Layout<?> layout() {
        return layout;
    }

    /** Visits some bytes by their offsets in {@link #whole()}, and tells the visitor {@code at} for the first. */
    void visit(long offset, long bytes, long at, Runs.Visitor visitor) {
        runs.visit(origin + runs.start, at - offset, offset, offset + bytes, visitor);
    }

    @Override
    Object carrier(Primitive as, long offset) {
        throw new AssertionError("no buffer views a selection");
    }

    @Override
    public String toString() {
        return "a selection from " + whole;
    }
}
