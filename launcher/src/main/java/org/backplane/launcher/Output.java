package org.backplane.launcher;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The command's standard output and error, which all ranks and the launcher share. */
final class Output {
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final Object errLock = new Object();
    private @Nullable Object midLine;
    private @Nullable ByteArrayOutputStream heldBack;

    /** Ends another source's unfinished line first. */
    synchronized void out(Object source, byte[] bytes) throws IOException {
        if (midLine != null && !midLine.equals(source)) {
            out.write('\n');
        }
        out.write(bytes);
        midLine = bytes[bytes.length - 1] == '\n' ? null : source;
    }

    void err(byte[] bytes) {
        System.err.write(bytes, 0, bytes.length);
        System.err.flush();
    }

    /** Takes what the launcher says, and what native code writes. */
    void launcherErr(byte[] bytes) {
        synchronized (errLock) {
            if (heldBack == null) {
                err(bytes);
            } else {
                heldBack.writeBytes(bytes);
            }
        }
    }

    /** From now on the launcher is likely to report, at length, an end that the command can explain better. */
    void holdLauncher() {
        synchronized (errLock) {
            if (heldBack == null) {
                heldBack = new ByteArrayOutputStream();
            }
        }
    }

    void releaseLauncher() {
        synchronized (errLock) {
            if (heldBack != null) {
                err(heldBack.toByteArray());
            }
        }
    }
}
