package org.backplane.mpi.core;

import java.util.concurrent.locks.ReentrantLock;
import org.backplane.mpi.Exposure;

/** An exposure epoch, which one thread at a time may try to end. */
final class CoreExposure implements Exposure {
    private final AbstractWindow<?> window;
    private final ReentrantLock turn = new ReentrantLock();
    private volatile boolean over;

    CoreExposure(AbstractWindow<?> window) {
        this.window = window;
    }

    @Override
    public boolean test() {
        if (turn.tryLock()) {
            try {
                end("test", false);
            } finally {
                turn.unlock();
            }
        }
        return over;
    }

    @Override
    public void close() {
        if (!over) {
            window.closing.ofEpoch(this::await);
        }
    }

    private void await() {
        turn.lock();
        try {
            if (window.guard.isOpen()) {
                end("close", true);
            }
        } finally {
            turn.unlock();
        }
    }

    private void end(String operation, boolean wait) {
        if (over) {
            return;
        }
        window.run(operation, () -> {
            boolean ended = true;
            try {
                ended = window.handle.endExposure(wait);
            } finally {
                if (ended) {
                    window.epochs.endExposure();
                    over = true;
                }
            }
        });
    }
}
