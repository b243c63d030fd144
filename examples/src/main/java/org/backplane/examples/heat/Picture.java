package org.backplane.examples.heat;

import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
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

/** Draws the whole plate as a PNG with one pixel for each cell. */
final class Picture {
    private Picture() {}

    /** The memory that rank 0 needs for the picture: a byte a cell as it arrives, and another in the image. */
    static long bytes(int size) {
        return 2L * size * size;
    }

    /** Each rank shades its own tile, and rank 0 puts the tiles together. Collective. */
    static void write(Cartesian grid, Tile tile, double[] cells, Path file) throws IOException {
        Palette palette = Palette.spanning(grid, cells);
        byte[] shades = new byte[cells.length];
        for (int cell = 0; cell < cells.length; cell++) {
            shades[cell] = palette.shade(cells[cell]);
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

        int[] colours = Palette.colours();
        IndexColorModel model =
                new IndexColorModel(Byte.SIZE, colours.length, colours, 0, false, -1, DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(tile.size(), tile.size(), BufferedImage.TYPE_BYTE_INDEXED, model);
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
}
