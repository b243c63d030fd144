package org.backplane.examples.heat;

import java.util.SplittableRandom;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Cartesian;

/**
 * The rectangle of cells that one rank owns. An array of a tile's cells holds them row by row.
 *
 * @param size the number of cells along each edge of the whole plate
 */
record Tile(int size, int top, int rows, int left, int columns) {
    /** A rank's share, when the plate's rows and columns are dealt evenly along the grid's two axes. */
    static Tile of(Cartesian grid, int rank, int size) {
        int[] place = grid.coordinates(rank);
        Blocks rows = Blocks.balanced(size, grid.axes().get(0).length());
        Blocks columns = Blocks.balanced(size, grid.axes().get(1).length());
        int top = (int) rows.offset(place[0]);
        int left = (int) columns.offset(place[1]);
        return new Tile(size, top, (int) rows.count(place[0]), left, (int) columns.count(place[1]));
    }

    int cellCount() {
        return rows * columns;
    }

    /** Where one of this tile's cells is in the whole plate, counting row by row. */
    int placeInPlate(int cell) {
        return (top + cell / columns) * size + left + cell % columns;
    }

    /** Hashes each cell with its place. The exclusive or over all tiles is the same however the plate is cut. */
    long checksum(double[] cells) {
        long checksum = 0;
        for (int cell = 0; cell < cells.length; cell++) {
            checksum ^= scramble(scramble(placeInPlate(cell)) ^ Double.doubleToLongBits(cells[cell]));
        }
        return checksum;
    }

    private static long scramble(long bits) {
        return new SplittableRandom(bits).nextLong();
    }
}
