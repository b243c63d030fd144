package org.backplane.ffi.core;

import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Keeps the JVM's signal handlers in force. A signal that the JVM has no use for stays with the library that took it,
 * which may depend on it, for a timer say.
 */
final class Signals {
    private static final int LAST_SIGNAL = 64;
    private static final int HANDLER = 0;
    private static final int FLAGS = 136;

    /**
     * HUP, INT, QUIT, ILL, BUS, FPE, SEGV, USR2, PIPE, TERM and XFSZ. These are put back whatever they were, since
     * {@code nohup} or a profiler may have had its say.
     */
    private static final Set<Integer> USED_BY_JVM = Set.of(1, 2, 3, 4, 7, 8, 11, 12, 13, 15, 25);

    private static final Set<String> JVM_LIBRARIES = Set.of("libjvm.so", "libnio.so", "libnet.so");

    // Handlers belong to the process, so all providers share this state. SAVED is its lock.
    private static final ByteBuffer[] SAVED = new ByteBuffer[LAST_SIGNAL + 1];
    private static int actionsUnderWay;

    private final Libc libc;

    Signals(Libc libc) {
        this.libc = libc;
    }

    /** Other threads run before a handler is put back, so libraries that can be told to take none are told so. */
    void forbidKnownThefts() {
        libc.setEnvironment("UCX_ERROR_SIGNALS", "", false);
        libc.setEnvironment("UCX_DEBUG_SIGNO", "0", false);
        libc.setEnvironment("IPATH_NO_BACKTRACE", "1", false);
        libc.setEnvironment("HFI_NO_BACKTRACE", "1", false);
    }

    <T> T preserving(Supplier<T> action) {
        enter();
        try {
            return action.get();
        } finally {
            leave();
        }
    }

    private void enter() {
        synchronized (SAVED) {
            for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
                if (actionsUnderWay == 0) {
                    SAVED[signal] = libc.signalAction(signal);
                } else {
                    reclaim(signal);
                }
            }
            actionsUnderWay++;
        }
    }

    private void leave() {
        synchronized (SAVED) {
            actionsUnderWay--;
            for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
                reclaim(signal);
            }
        }
    }

    private void reclaim(int signal) {
        ByteBuffer saved = SAVED[signal];
        ByteBuffer current = libc.signalAction(signal);
        boolean replaced = current.getLong(HANDLER) != saved.getLong(HANDLER);
        if (replaced && belongsToJvm(current)) {
            // Java code has installed a handler meanwhile.
            SAVED[signal] = current;
        } else if ((replaced || current.getInt(FLAGS) != saved.getInt(FLAGS))
                && (USED_BY_JVM.contains(signal) || belongsToJvm(saved))) {
            libc.setSignalAction(signal, saved);
        }
    }

    private boolean belongsToJvm(ByteBuffer action) {
        String file = libc.fileOfCode(action.getLong(HANDLER));
        return JVM_LIBRARIES.contains(file.substring(file.lastIndexOf('/') + 1));
    }
}
