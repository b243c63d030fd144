package org.backplane.launcher;

import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** A stream that hands each write, as one array, to a consumer. */
final class Sink extends OutputStream {
    private final Consumer<byte[]> consumer;

    Sink(Consumer<byte[]> consumer) {
        this.consumer = consumer;
    }

    @Override
    public void write(int value) {
        consumer.accept(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        consumer.accept(Arrays.copyOfRange(bytes, offset, offset + length));
    }
}
