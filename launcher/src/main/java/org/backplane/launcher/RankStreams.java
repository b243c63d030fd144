package org.backplane.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The standard streams of a JVM whose threads belong to several ranks. A thread has the rank of the one that made it.
 */
final class RankStreams implements AutoCloseable {
    private static final ThreadLocal<Integer> RANK = new InheritableThreadLocal<>();

    /** One for each rank, and a last for the threads of none. */
    private final List<LineBuffer> lines;

    /** Takes over standard input and output. {@code unwritable} is told when the output can no longer be written. */
    RankStreams(int ranks, Consumer<IOException> unwritable) {
        Output output = new Output();
        lines = IntStream.rangeClosed(0, ranks)
                .mapToObj(rank -> new LineBuffer(new Sink(bytes -> {
                    try {
                        output.out(rank, bytes);
                    } catch (IOException e) {
                        unwritable.accept(e);
                    }
                })))
                .toList();
        System.setOut(new PrintStream(new Out(), false, Charset.forName(System.getProperty("native.encoding"))) {
            /** One rank must not close the others' output. */
            @Override
            public void close() {}
        });
        System.setIn(new In(System.in));
    }

    /** Gives this thread, and those that it makes, a rank. */
    static void enter(int rank) {
        RANK.set(rank);
    }

    static Optional<Integer> rank() {
        return Optional.ofNullable(RANK.get());
    }

    /** Releases the unfinished lines. */
    @Override
    public void close() {
        lines.forEach(LineBuffer::close);
    }

    private final class Out extends OutputStream {
        @Override
        public void write(int value) throws IOException {
            own().write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            own().write(bytes, offset, length);
        }

        private OutputStream own() {
            return lines.get(rank().orElse(lines.size() - 1));
        }
    }

    /** Empty on every rank but 0. Closing it on one rank must not close it for another, so that does nothing. */
    private static final class In extends InputStream {
        private final InputStream real;

        In(InputStream real) {
            this.real = real;
        }

        @Override
        public int read() throws IOException {
            return own().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return own().read(bytes, offset, length);
        }

        @Override
        public int available() throws IOException {
            return own().available();
        }

        private InputStream own() {
            return rank().orElse(0) == 0 ? real : nullInputStream();
        }
    }
}
