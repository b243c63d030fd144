package org.backplane.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The standard streams of a JVM whose threads belong to several ranks. A thread has the rank of the one that made it.
 */
final class RankStreams implements AutoCloseable {
    private static final ThreadLocal<Integer> RANK = new InheritableThreadLocal<>();

    /** One for each rank that has written, and a last for the threads of none. */
    private final Map<Integer, LineBuffer> lines = new ConcurrentSkipListMap<>();

    private final Function<Integer, LineBuffer> opener;
    private volatile boolean closed;

    /** Takes over standard input and output. {@code unwritable} is told when the output can no longer be written. */
    RankStreams(Consumer<IOException> unwritable) {
        Output output = new Output();
        opener = rank -> new LineBuffer(new Sink(bytes -> {
            try {
                output.out(rank, bytes);
            } catch (IOException e) {
                unwritable.accept(e);
            }
        }));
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
        closed = true;
        lines.values().forEach(LineBuffer::close);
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
            LineBuffer own = lines.computeIfAbsent(rank().orElse(Integer.MAX_VALUE), opener);
            if (closed) {
                own.close();
            }
            return own;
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
