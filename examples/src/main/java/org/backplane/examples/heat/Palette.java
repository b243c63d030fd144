package org.backplane.examples.heat;

import java.util.Arrays;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;

/** Shows temperatures as 256 shades, from 0 to the hottest of the plate. */
record Palette(double hottest) {
    private static final int SHADES = 256;

    /** Evenly spaced samples of the Inferno colour map (van der Walt and Smith, CC0), whose lightness rises evenly. */
    private static final int[] COLOURS = {
        0x000004, 0x1b0c41, 0x4a0c6b, 0x781c6d, 0xa52c60, 0xcf4446, 0xed6925, 0xfb9b06, 0xf7d13d, 0xfcffa4
    };

    /** The palette for the cells of all ranks. Collective. */
    static Palette spanning(Communicator ranks, double[] cells) {
        return new Palette(ranks.allReduce(Arrays.stream(cells).max().orElseThrow(), Op.MAX));
    }

    /** The colour of each shade, as {@code 0xRRGGBB}. */
    static int[] colours() {
        int[] colours = new int[SHADES];
        for (int shade = 0; shade < SHADES; shade++) {
            double position = (COLOURS.length - 1.0) * shade / (SHADES - 1);
            int below = Math.min((int) position, COLOURS.length - 2);
            for (int shift = 0; shift < 24; shift += Byte.SIZE) {
                int from = (COLOURS[below] >> shift) & 0xff;
                int to = (COLOURS[below + 1] >> shift) & 0xff;
                colours[shade] |= (int) Math.round(from + (to - from) * (position - below)) << shift;
            }
        }
        return colours;
    }

    /** An unsigned byte. */
    byte shade(double temperature) {
        return (byte) Math.round(temperature / hottest * (SHADES - 1));
    }
}
