package org.backplane.examples.heat;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Op;

/** Draws the whole plate as a PNG with one pixel for each cell. */
final class Picture {
    private static final int SHADES = 256;

    /** Evenly spaced samples of the Inferno colour map (van der Walt and Smith, CC0), whose lightness rises evenly. */
    private static final int[] COLOURS = {
        0x000004, 0x1b0c41, 0x4a0c6b, 0x781c6d, 0xa52c60, 0xcf4446, 0xed6925, 0xfb9b06, 0xf7d13d, 0xfcffa4
    };

    private Picture() {}

    /** The memory that rank 0 needs for the picture: a byte a cell as it arrives, and another in the image. */
    static long bytes(int size) {
        return 2L * size * size;
    }

    /** Each rank shades its own tile, and rank 0 puts the tiles together. Collective. */
    static void write(Cartesian grid, Tile tile, double[] cells, Path file) throws IOException {
        double hottest = grid.allReduce(Arrays.stream(cells).max().orElseThrow(), Op.MAX);
        byte[] shades = new byte[cells.length];
        for (int cell = 0; cell < cells.length; cell++) {
            shades[cell] = (byte) Math.round(cells[cell] / hottest * (SHADES - 1));
        }
        if (grid.rank() != 0) {
            grid.gather(Span.of(shades), null, null, 0);
            return;
        }

        Tile[] tiles = new Tile[grid.size()];
        Arrays.setAll(tiles, rank -> Tile.of(grid, rank, tile.size()));
        Blocks blocks = Blocks.of(Arrays.stream(tiles).mapToInt(Tile::cellCount).toArray());
        byte[] all = new byte[(int) blocks.extent()];
        grid.gather(Span.of(shades), Span.of(all), blocks, 0);

        BufferedImage image = new BufferedImage(tile.size(), tile.size(), BufferedImage.TYPE_BYTE_INDEXED, palette());
        int next = 0;
        for (Tile each : tiles) {
            for (int cell = 0; cell < each.cellCount(); cell++) {
                image.getRaster().getDataBuffer().setElem(each.placeInPlate(cell), all[next++]);
            }
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        }
    }

    private static IndexColorModel palette() {
        byte[] channels = new byte[3 * SHADES];
        for (int shade = 0; shade < SHADES; shade++) {
            double position = (COLOURS.length - 1.0) * shade / (SHADES - 1);
            int below = Math.min((int) position, COLOURS.length - 2);
            for (int channel = 0; channel < 3; channel++) {
                int shift = 16 - 8 * channel;
                int from = (COLOURS[below] >> shift) & 0xff;
                int to = (COLOURS[below + 1] >> shift) & 0xff;
                channels[3 * shade + channel] = (byte) Math.round(from + (to - from) * (position - below));
            }
        }
        return new IndexColorModel(Byte.SIZE, SHADES, channels, 0, false);
    }
}
