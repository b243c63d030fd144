package tour;

import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;

/** What one rank has seen, a line for each label. A test compares it with what the peer gives. */
final class Transcript {
    private static final List<String> LINES = new ArrayList<>();

    private Transcript() {}

    static void see(String label, Object... values) {
        LINES.add(label + ": "
                + Arrays.deepToString(
                        Arrays.stream(values).map(Transcript::plain).toArray()));
    }

    /** Notes the values, or that the call has thrown. On Backplane it may only if the label ends in "is refused". */
    static void attempt(String label, Callable<Object> call) {
        try {
            see(label, call.call());
        } catch (Exception e) {
            see(label, "threw " + e.getClass().getName());
        }
    }

    static void write(String folder, int rank) throws IOException {
        Files.write(Path.of(folder, "rank" + rank), LINES);
    }

    private static Object plain(Object value) {
        return value instanceof IntBuffer ints
                ? IntStream.range(0, ints.capacity()).map(ints::get).toArray()
                : value;
    }
}
