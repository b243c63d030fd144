package org.backplane.examples.heat;

/**
 * The exact solution: hot spots along the arms of a spiral. Each spot is a Gaussian, and under the heat equation it
 * stays one, with a variance that grows by twice the time. Temperatures are of the order of 1.
 *
 * <p>{@link StrictMath} gives the same bits on every JVM and processor, which the checksum relies on.
 */
final class Spiral {
    private static final int ARMS = 3;
    private static final int SPOTS_PER_ARM = 22;

    /** Beyond this many standard deviations a Gaussian is below the rounding error of its peak. */
    private static final int REACH = 9;

    private Spiral() {}

    /** The temperature at the centre of each of a tile's cells. */
    static double[] at(double time, Tile tile) {
        double[] cells = new double[tile.cellCount()];
        for (int arm = 0; arm < ARMS; arm++) {
            for (int spot = 1; spot <= SPOTS_PER_ARM; spot++) {
                double outward = (double) spot / SPOTS_PER_ARM;
                double radius = 0.44 * outward;
                double angle = 2 * Math.PI * ((double) arm / ARMS + 0.72 * outward);
                double x = 0.5 + radius * StrictMath.cos(angle);
                double y = 0.5 + radius * StrictMath.sin(angle);
                new Spot(x, y, 0.022 - 0.007 * outward, 0.2 + 0.7 * outward * outward).addTo(cells, tile, time);
            }
        }
        return cells;
    }

    /** A Gaussian that starts with standard deviation {@code width} and height {@code heat}. */
    private record Spot(double x, double y, double width, double heat) {
        void addTo(double[] cells, Tile tile, double time) {
            double variance = width * width + 2 * time;
            double peak = heat * width * width / variance;
            double[] down = bell(y, variance, tile.top(), tile.rows(), tile.size());
            double[] across = bell(x, variance, tile.left(), tile.columns(), tile.size());
            for (int row = 0; row < down.length; row++) {
                for (int column = 0; column < across.length; column++) {
                    cells[row * across.length + column] += peak * down[row] * across[column];
                }
            }
        }
    }

    /** A Gaussian along one axis. The plate wraps around, so its copies at whole distances are added to it. */
    private static double[] bell(double centre, double variance, int first, int count, int size) {
        int copies = (int) Math.ceil(REACH * Math.sqrt(variance));
        double[] bell = new double[count];
        for (int cell = 0; cell < count; cell++) {
            for (int copy = -copies; copy <= copies; copy++) {
                double distance = (first + cell + 0.5) / size - centre + copy;
                bell[cell] += StrictMath.exp(-distance * distance / (2 * variance));
            }
        }
        return bell;
    }
}
