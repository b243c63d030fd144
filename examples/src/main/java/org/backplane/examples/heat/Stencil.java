package org.backplane.examples.heat;

/**
 * The computation: explicit five-point steps of the heat equation on one tile. It knows nothing of ranks.
 *
 * <p>Every cell gets the same operations in the same order, so its bits do not depend on which tile it is in.
 */
final class Stencil {
    private final Tile tile;

    /** The time step, in units of a cell's width squared. */
    private final double rate;

    /** The distance from one row to the next in the arrays, which hold the tile inside a halo that is one cell wide. */
    private final int pitch;

    private double[] now;
    private double[] next;

    Stencil(Tile tile, double[] cells, double timeStep) {
        this.tile = tile;
        this.rate = timeStep * tile.size() * tile.size();
        this.pitch = tile.columns() + 2;
        this.now = new double[(tile.rows() + 2) * pitch];
        this.next = new double[now.length];
        for (int row = 0; row < tile.rows(); row++) {
            System.arraycopy(cells, row * tile.columns(), now, index(row, 0), tile.columns());
        }
    }

    /**
     * The longest time step on a plate of width 1. The method is stable up to a rate of a quarter, but above a tenth
     * the error in time outgrows the error in space.
     */
    static double longestStep(int size) {
        return 0.1 / size / size;
    }

    /** Advances every cell. The halo must have been written since the last step. */
    void step() {
        double[] from = now;
        double[] to = next;
        for (int row = 0; row < tile.rows(); row++) {
            int end = index(row, tile.columns());
            for (int i = index(row, 0); i < end; i++) {
                double around = from[i - pitch] + from[i + pitch] + from[i - 1] + from[i + 1];
                to[i] = from[i] + rate * (around - 4 * from[i]);
            }
        }
        now = to;
        next = from;
    }

    /** Copies out the tile's outermost cells on one side. */
    void readEdge(Side side, double[] edge) {
        for (int along = 0; along < side.length(tile); along++) {
            edge[along] = now[index(side, along, 0)];
        }
    }

    /** Sets the cells that lie just beyond one side. */
    void writeHalo(Side side, double[] halo) {
        for (int along = 0; along < side.length(tile); along++) {
            now[index(side, along, 1)] = halo[along];
        }
    }

    /** A copy of the tile's cells. */
    double[] cells() {
        double[] cells = new double[tile.cellCount()];
        for (int row = 0; row < tile.rows(); row++) {
            System.arraycopy(now, index(row, 0), cells, row * tile.columns(), tile.columns());
        }
        return cells;
    }

    private int index(Side side, int along, int beyond) {
        return switch (side) {
            case TOP -> index(-beyond, along);
            case BOTTOM -> index(tile.rows() - 1 + beyond, along);
            case LEFT -> index(along, -beyond);
            case RIGHT -> index(along, tile.columns() - 1 + beyond);
        };
    }

    private int index(int row, int column) {
        return (row + 1) * pitch + column + 1;
    }
}
