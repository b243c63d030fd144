package org.backplane.examples.heat;

import org.backplane.memory.Span;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Shift;

/** The communication: keeps the ring of cells around a tile equal to the edges of the neighbouring tiles. */
final class Halo {
    private static final int TAG = 0;

    private final Cartesian grid;
    private final Tile tile;
    private final double[] outgoing;
    private final double[] incoming;

    Halo(Cartesian grid, Tile tile) {
        this.grid = grid;
        this.tile = tile;
        this.outgoing = new double[Math.max(tile.rows(), tile.columns())];
        this.incoming = new double[outgoing.length];
    }

    /** All ranks pass an edge the same way at once, so what leaves on one side arrives on the opposite one. */
    void exchange(Stencil stencil) {
        for (Side side : Side.values()) {
            Shift shift = grid.shift(side.axis, side.direction);
            Span<Double> edge = Span.of(outgoing).slice(0, side.length(tile));
            stencil.readEdge(side, outgoing);
            grid.sendReceive(edge, shift.destination(), TAG, Span.of(incoming), shift.source(), TAG);
            stencil.writeHalo(side.opposite(), incoming);
        }
    }
}
