package org.backplane.examples.heat;

import java.time.Duration;
import org.backplane.memory.Span;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Op;

/**
 * Shows a run to the job's parent, such as a desktop tool. Rank 0 sends these messages to the parent's rank 0:
 *
 * <ol>
 *   <li>4 ints: the rows and the columns of the periodic grid of ranks, the steps, and the pixels along a frame's edge;
 *   <li>256 ints: the colour of each shade, as {@code 0xRRGGBB};
 *   <li>for each frame 2 doubles, the steps done and the temperature of the last shade, and then a byte for the shade
 *       of each pixel, row by row. The first frame is of step 0, and the last of the last step.
 * </ol>
 */
final class Feed {
    private static final int TAG = 0;
    private static final int LARGEST_EDGE = 512;

    /** The least time between frames, except before the last. */
    private static final long PAUSE = Duration.ofMillis(80).toNanos();

    private final Intercommunicator parent;
    private final Cartesian grid;
    private final Tile tile;
    private final int steps;
    private final int edge;
    private long lastFrame;

    Feed(Intercommunicator parent, Cartesian grid, Tile tile, int steps) {
        this.parent = parent;
        this.grid = grid;
        this.tile = tile;
        this.steps = steps;
        this.edge = Math.min(tile.size(), LARGEST_EDGE);
        send(Span.of(new int[] {grid.axes().get(0).length(), grid.axes().get(1).length(), steps, edge}));
        send(Span.of(Palette.colours()));
    }

    /** Sends a frame if one is due by rank 0's clock. Collective. */
    void show(int stepsDone, Stencil stencil) {
        if (stepsDone == 0 || stepsDone == steps || grid.broadcast(System.nanoTime() - lastFrame >= PAUSE, 0)) {
            double[] cells = new Frame(tile).unwrap(stencil.framed());
            Palette palette = Palette.spanning(grid, cells);
            Span<Byte> pixels = Span.of(ownPixels(cells, palette));
            grid.reduce(pixels, Op.BITWISE_OR, 0);
            send(Span.of(new double[] {stepsDone, palette.hottest()}));
            send(pixels);
            lastFrame = System.nanoTime();
        }
    }

    /** A whole frame, which is 0 where a pixel shows another rank's cell. */
    private byte[] ownPixels(double[] cells, Palette palette) {
        byte[] pixels = new byte[edge * edge];
        for (int y = 0; y < edge; y++) {
            int row = cellAt(y) - tile.top();
            for (int x = 0; row >= 0 && row < tile.rows() && x < edge; x++) {
                int column = cellAt(x) - tile.left();
                if (column >= 0 && column < tile.columns()) {
                    pixels[y * edge + x] = palette.shade(cells[row * tile.columns() + column]);
                }
            }
        }
        return pixels;
    }

    /** The row or column of the plate that lies under the middle of a pixel. */
    private int cellAt(int pixel) {
        return (2 * pixel + 1) * tile.size() / (2 * edge);
    }

    private void send(Span<?> message) {
        if (grid.rank() == 0) {
            parent.send(message, 0, TAG);
        }
    }
}
