package org.backplane.launcher;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Passes on whole lines only, so that those of several ranks cannot mix. Flushing does not release part of one. */
final class LineBuffer extends OutputStream {
    /** A longer line is passed on in pieces, to bound the memory that it takes. */
    static final int LONGEST_LINE = 1 << 22;

    private final OutputStream target;
    private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    private boolean closed;

    LineBuffer(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        int whole = length;
        while (whole > 0 && bytes[offset + whole - 1] != '\n') {
            whole--;
        }
        if (whole > 0) {
            pending.write(bytes, offset, whole);
            release();
        }
        pending.write(bytes, offset + whole, length - whole);
        if (closed || pending.size() > LONGEST_LINE) {
            release();
        }
    }

    /** Releases an unfinished line. What shutdown hooks write later passes straight through. */
    @Override
    public synchronized void close() {
        closed = true;
        try {
            release();
        } catch (IOException readerHasGone) {
            // There is nobody left to tell.
        }
    }

    private void release() throws IOException {
        try {
            if (pending.size() > 0) {
                pending.writeTo(target);
            }
        } finally {
            pending.reset();
        }
    }
}
