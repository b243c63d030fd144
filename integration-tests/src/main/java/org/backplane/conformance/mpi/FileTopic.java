package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.FileView;
import org.backplane.mpi.ParallelFile;

/** What the cases for files share. */
abstract class FileTopic extends Topic {
    static final FileMode[] NEW = {FileMode.READ, FileMode.WRITE, FileMode.CREATE_NEW};
    static final Layout<Integer> INT = Layout.of(ElementType.INT);

    FileTopic(Fixture fixture) {
        super(fixture);
    }

    /** Runs a body in an empty folder, in which it must leave no hidden file. */
    final void inFolder(Body<Path> body) {
        need(Feature.FILES, "it opens files");
        char[] name = new char[1000];
        onFirst(() -> {
            String made = Files.createTempDirectory("backplane-files").toString();
            made.getChars(0, made.length(), name, 0);
        });
        world.broadcast(Span.of(name), 0);
        Path folder = Path.of(new String(name).trim());
        run(() -> body.accept(folder));
        onFirst(() -> {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    expect(!String.valueOf(file.getFileName()).startsWith("."), file + " has been removed");
                    Files.delete(file);
                }
            }
        });
    }

    /** Runs a body on a new file. */
    final void withFile(Body<ParallelFile> body) {
        inFolder(folder -> {
            ParallelFile file = world.open(folder.resolve("data"), NEW);
            body.accept(file);
            file.close();
        });
    }

    /** Lets rank 0 act while the others wait. */
    final void onFirst(Action action) {
        world.barrier();
        if (rank == 0) {
            run(action);
        }
        world.barrier();
    }

    /** Expects that a file has the bytes that a sequential program finds. */
    final void expectBytes(ParallelFile file, byte[] expected) throws IOException {
        file.sync();
        byte[] found = Files.readAllBytes(file.path());
        world.barrier();
        int wrong = Arrays.mismatch(found, expected);
        expect(wrong < 0, "byte " + wrong + " of " + found.length + " is right, in " + file.view());
    }

    static byte[] bytesOf(IntStream values) {
        int[] all = values.toArray();
        ByteBuffer bytes = ByteBuffer.allocate(all.length * Integer.BYTES).order(ByteOrder.nativeOrder());
        bytes.asIntBuffer().put(all);
        return bytes.array();
    }

    /** Every {@code size}-th integer, from this rank's on. */
    final FileView dealt() {
        return FileView.of((long) rank * Integer.BYTES, INT.resized(0, (long) size * Integer.BYTES));
    }

    private static void run(Action action) {
        try {
            action.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    interface Action {
        void run() throws IOException;
    }

    interface Body<T> {
        void accept(T argument) throws IOException;
    }
}
