package org.backplane.examples.heat;

import org.backplane.memory.Span;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Shift;

/** The communication: keeps the ring of cells around a tile equal to the edges of the neighbouring tiles. */
final class Halo {
    private static final int TAG = 0;

    private final Cartesian grid;

    Halo(Cartesian grid) {
        this.grid = grid;
    }

    /** All ranks pass an edge the same way at once, so what leaves on one side arrives on the opposite one. */
    void exchange(Stencil stencil) {
        for (Side side : Side.values()) {
            Shift shift = grid.shift(side.axis, side.direction);
            Span<Double> edge = stencil.readEdge(side);
            grid.sendReceive(edge, shift.destination(), TAG, stencil.incoming(), shift.source(), TAG);
            stencil.writeHalo(side.opposite());
        }
    }
}
