package org.backplane.examples.heat;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.backplane.memory.Span;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;
import org.backplane.mpi.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@link Heat}. */
@Command(
        name = "heat",
        sortOptions = false,
        sortSynopsis = false,
        description = {
            "Spreads a spiral of hot spots over a square plate.",
            "Prints a checksum of the result, which is the same for any number of ranks, and the largest difference"
                    + " from the exact solution."
        })
final class Options {
    private static final int LARGEST_SIZE = 32_768;

    /** Two arrays of doubles for the stencil, one for the result, and room for the collector to work in. */
    private static final int BYTES_PER_CELL = 4 * Double.BYTES;

    @Option(names = "--size", paramLabel = "N", description = "Cells along each edge (default: ${DEFAULT-VALUE}).")
    int size = 512;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "Time steps (default: ${DEFAULT-VALUE}). They divide a fixed time, or cover as much of it"
                    + " as they safely can.")
    int steps = 600;

    @Option(names = "--image", paramLabel = "FILE", description = "Write the result as a PNG.")
    @Nullable
    Path image;

    /** Refuses, on every rank, a run that could not finish. Collective. */
    void check(Cartesian grid) {
        require(size >= 1 && size <= LARGEST_SIZE, "--size is " + size + "; it must be 1 to " + LARGEST_SIZE);
        require(steps >= 0, "--steps is " + steps + "; it must be 0 or more");

        int longestAxis = grid.axes().get(0).length();
        require(
                size >= longestAxis,
                "--size " + size + " leaves some of the " + grid.size() + " ranks without a cell; give --size "
                        + longestAxis + " or more, or use fewer ranks");

        long bytes = (long) Tile.of(grid, grid.rank(), size).cellCount() * BYTES_PER_CELL;
        if (image != null && grid.rank() == 0) {
            bytes += Picture.bytes(size);
        }
        require(
                grid.allReduce(bytes <= Runtime.getRuntime().maxMemory(), Op.AND),
                "--size " + size + " does not fit in a rank's Java heap; give a smaller size, or use more ranks");

        if (image != null) {
            // Rank 0 writes the file, and the other ranks may not see the same disk.
            String obstacle = broadcast(grid, grid.rank() == 0 ? obstacleToWriting(image) : "");
            require(obstacle.isEmpty(), "cannot write " + image + ": " + obstacle + "; give --image another file");
        }
    }

    /** Why a file cannot be written, or nothing if it can. The file is left as it was. */
    private static String obstacleToWriting(Path file) {
        if (Files.isDirectory(file)) {
            return "it is a folder";
        }
        if (Files.exists(file)) {
            return Files.isWritable(file) ? "" : "it is read-only";
        }
        try {
            // Only trying tells: permissions say nothing of long names, or of what root can do.
            new FileOutputStream(file.toFile()).close();
            Files.delete(file.toRealPath());
            return "";
        } catch (IOException e) {
            // The message ends with the words of the system, in brackets.
            return String.valueOf(e.getMessage()).replaceFirst("(?s).*\\((.*)\\)$", "$1");
        }
    }

    private static String broadcast(Communicator ranks, String text) {
        char[] characters = Arrays.copyOf(text.toCharArray(), ranks.broadcast(text.length(), 0));
        ranks.broadcast(Span.of(characters), 0);
        return new String(characters);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new UsageException(otherwise);
        }
    }
}
