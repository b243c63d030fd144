package org.backplane.examples.heat;

import org.backplane.memory.Span;

/**
 * The computation: explicit five-point steps of the heat equation on one tile. It knows nothing of ranks.
 *
 * <p>Every cell gets the same operations in the same order, so its bits do not depend on which tile it is in.
 */
interface Stencil extends AutoCloseable {
    /**
     * The longest time step on a plate of width 1. The method is stable up to a rate of a quarter, but above a tenth
     * the error in time outgrows the error in space.
     */
    static double longestStep(int size) {
        return 0.1 / size / size;
    }

    /** Advances every cell. The halo must have been written since the last step. */
    void step();

    /** A copy of the tile's outermost cells on one side, which lasts until the next call. */
    Span<Double> readEdge(Side side);

    /** Room for a neighbour's edge. */
    Span<Double> incoming();

    /** Sets the cells that lie just beyond one side to those that have come in. */
    void writeHalo(Side side);

    /** A copy of the tile's cells in their halo, as a {@link Frame} lays them out. */
    double[] framed();

    @Override
    void close();
}
