package org.backplane.gpu.spi;

import org.backplane.gpu.Grid;
import org.osgi.annotation.versioning.ConsumerType;

/** Takes work that is to run in order. No method waits for the work, and on a {@link Queue} none allocates. */
@ConsumerType
public interface Steps {
    /**
     * Copies between ranges that do not overlap. The host's side stays valid until the copy has finished. It is
     * page-locked, unless the device is integrated and this is a queue.
     */
    void copy(Direction direction, long from, long to, long bytes);

    /**
     * Sets {@code count} elements of device memory, at an address that their size divides.
     *
     * @param pattern one element in its low bytes
     * @param elementBytes 1, 2, 4 or 8
     */
    void fill(long address, long pattern, int elementBytes, long count);

    /**
     * Runs a kernel of this context. Calls for one entry never overlap, so it can keep scratch memory for them.
     *
     * @param arguments for each parameter an address, or a number's bits in the low bytes; not to be changed
     */
    void launch(Entry entry, Grid grid, long[] arguments);

    /** Where a copy goes. */
    enum Direction {
        TO_DEVICE,
        TO_HOST,
        WITHIN_DEVICE
    }
}
