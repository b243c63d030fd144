package org.backplane.mpi.core;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Combining;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/**
 * The only way to a back end's transfers. A library frees a request when it reports it, so two threads must never look
 * at one together. One lock for all is cheaper than one for each, and is never held while waiting for a peer.
 */
final class Progress {
    private static final VarHandle LOCKED = Fields.handle(MethodHandles.lookup(), "locked", boolean.class);

    private final Backend backend;

    @SuppressWarnings("UnusedVariable") // Used through LOCKED.
    private boolean locked;

    private boolean closed;

    Progress(Backend backend) {
        this.backend = backend;
    }

    void poll(CoreRequest request) {
        lock();
        try {
            if (!request.settle() && !(request.transfer instanceof Errand)) {
                backend.poll(request.transfer);
                request.settle();
            }
        } finally {
            unlock();
        }
    }

    /**
     * Polls a range of requests, and puts their transfers in the same range of the second array.
     *
     * @return the position of the first that is not done, or {@code to}; or -1, having polled none, if one that is not
     *     done belongs to another back end
     */
    int poll(CoreRequest[] requests, Transfer[] transfers, int from, int to) {
        lock();
        try {
            for (int i = from; i < to; i++) {
                CoreRequest request = requests[i];
                boolean own = request.session.progress == this;
                if (!own && !request.isDone()) {
                    return -1;
                }
                Transfer transfer = own ? request.transfer : Transfer.SENT;
                if (transfers[i] != transfer) {
                    transfers[i] = transfer;
                }
            }
            if (!closed) {
                backend.poll(transfers, from, to);
            }
            int first = to;
            for (int i = from; i < to; i++) {
                if (requests[i].session.progress == this && !requests[i].settle() && first == to) {
                    first = i;
                }
            }
            return first;
        } finally {
            unlock();
        }
    }

    void restart(CorePersistent request, Lane lane) {
        lock();
        try {
            request.run(lane);
        } finally {
            unlock();
        }
    }

    void exclusively(Runnable work) {
        lock();
        try {
            work.run();
        } finally {
            unlock();
        }
    }

    void cancel(CoreRequest request) {
        lock();
        try {
            if (request.askToCancel()) {
                backend.cancel(request.transfer);
            }
        } finally {
            unlock();
        }
    }

    /** Makes a request done for good, whatever the provider may still do with its memory. */
    void abandon(CoreRequest request) {
        lock();
        try {
            if (!request.settle()) {
                if (!(request.transfer instanceof Errand)) {
                    backend.abandon(request.transfer);
                }
                request.finish(new Failure(ErrorClass.UNAVAILABLE, "the provider was stopped before it completed"));
            }
        } finally {
            unlock();
        }
    }

    /** Closes the back end, when every request is done. A set of them may still be polled. */
    void close() {
        lock();
        try {
            closed = true;
            backend.close();
        } finally {
            unlock();
        }
    }

    private void lock() {
        Combining.refuseIfInside();
        for (long round = 0; !LOCKED.compareAndSet(this, false, true); round += 16) {
            Thread.onSpinWait();
            Waiting.backOff(round);
        }
    }

    private void unlock() {
        LOCKED.setRelease(this, false);
    }
}
