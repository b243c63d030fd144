package org.backplane.examples.heat;

/** One of a tile's four edges. */
enum Side {
    TOP(0, -1),
    BOTTOM(0, 1),
    LEFT(1, -1),
    RIGHT(1, 1);

    /** The axis of the grid on which the neighbour on this side lies. */
    final int axis;

    /** The step along that axis to the neighbour. */
    final int direction;

    Side(int axis, int direction) {
        this.axis = axis;
        this.direction = direction;
    }

    Side opposite() {
        return switch (this) {
            case TOP -> BOTTOM;
            case BOTTOM -> TOP;
            case LEFT -> RIGHT;
            case RIGHT -> LEFT;
        };
    }

    /** The number of cells along this side of a tile. */
    int length(Tile tile) {
        return axis == 0 ? tile.columns() : tile.rows();
    }
}
