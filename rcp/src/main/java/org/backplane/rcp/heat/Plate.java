package org.backplane.rcp.heat;

import java.util.Arrays;
import java.util.List;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Intercommunicator;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.RGB;

/**
 * What {@code heat} tells its parent before the first frame. Its class {@code Feed} specifies the messages.
 *
 * @param rows those of the grid of ranks
 * @param edge the pixels along each edge of a frame
 */
record Plate(int rows, int columns, int steps, int edge, PaletteData palette) {
    private static final int TAG = 0;
    static final int SHADES = 256;

    /**
     * The plate after some steps.
     *
     * @param hottest the temperature of the last shade
     */
    record Frame(Plate plate, int stepsDone, double hottest, ImageData image) {
        boolean isLast() {
            return stepsDone == plate.steps;
        }
    }

    static Plate receive(Intercommunicator workers) {
        int[] sizes = new int[4];
        int[] colours = new int[SHADES];
        workers.receive(Span.of(sizes), 0, TAG);
        workers.receive(Span.of(colours), 0, TAG);
        PaletteData palette = new PaletteData(Arrays.stream(colours)
                .mapToObj(colour -> new RGB((colour >> 16) & 0xff, (colour >> 8) & 0xff, colour & 0xff))
                .toArray(RGB[]::new));
        return new Plate(sizes[0], sizes[1], sizes[2], sizes[3], palette);
    }

    Frame receiveFrame(Intercommunicator workers) {
        double[] heading = new double[2];
        byte[] shades = new byte[edge * edge];
        workers.receive(Span.of(heading), 0, TAG);
        workers.receive(Span.of(shades), 0, TAG);
        return new Frame(this, (int) heading[0], heading[1], image(edge, shades));
    }

    List<Axis> axes() {
        return List.of(Axis.periodic(rows), Axis.periodic(columns));
    }

    /** An image of shades, row by row. */
    ImageData image(int width, byte[] shades) {
        return new ImageData(width, shades.length / width, Byte.SIZE, palette, 1, shades);
    }
}
