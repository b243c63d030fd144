package org.backplane.examples.heat;

/** The layout of an array that holds a tile, row by row, inside a halo that is one cell wide. */
record Frame(Tile tile) {
    /** The distance from one row to the next. */
    int pitch() {
        return tile.columns() + 2;
    }

    int length() {
        return (tile.rows() + 2) * pitch();
    }

    int longestSide() {
        return Math.max(tile.rows(), tile.columns());
    }

    int index(int row, int column) {
        return (row + 1) * pitch() + column + 1;
    }

    /** Where the cells along a side start: the tile's own, or with {@code beyond} 1 the halo's. */
    int start(Side side, int beyond) {
        return switch (side) {
            case TOP -> index(-beyond, 0);
            case BOTTOM -> index(tile.rows() - 1 + beyond, 0);
            case LEFT -> index(0, -beyond);
            case RIGHT -> index(0, tile.columns() - 1 + beyond);
        };
    }

    /** The distance from one cell along a side to the next. */
    int stride(Side side) {
        return side.axis == 0 ? 1 : pitch();
    }

    /** Puts a tile's cells inside an empty halo. */
    double[] wrap(double[] cells) {
        double[] framed = new double[length()];
        for (int row = 0; row < tile.rows(); row++) {
            System.arraycopy(cells, row * tile.columns(), framed, index(row, 0), tile.columns());
        }
        return framed;
    }

    /** Takes a tile's cells out of their halo. */
    double[] unwrap(double[] framed) {
        double[] cells = new double[tile.cellCount()];
        for (int row = 0; row < tile.rows(); row++) {
            System.arraycopy(framed, index(row, 0), cells, row * tile.columns(), tile.columns());
        }
        return cells;
    }
}
