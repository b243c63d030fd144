package org.backplane.mpi.core;

import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.spi.Backend;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Transfer;

/**
 * The only way to a back end's transfers. A library frees a request when it reports it, so two threads must never look
 * at one together. One lock for all is cheaper than one for each, and is never held while waiting for a peer.
 */
final class Progress {
    private final Backend backend;
    private final SpinLock turn = new SpinLock();
    private boolean closed;

    Progress(Backend backend) {
        this.backend = backend;
    }

    void poll(CoreRequest request) {
        turn.lock();
        try {
            if (!request.settle() && !(request.transfer instanceof Errand)) {
                backend.poll(request.transfer);
                request.settle();
            }
        } finally {
            turn.unlock();
        }
    }

    /**
     * Polls a range of requests, and puts their transfers in the same range of the second array.
     *
     * @return the position of the first that is not done, or {@code to}; or -1, having polled none, if one that is not
     *     done belongs to another back end
     */
    int poll(CoreRequest[] requests, Transfer[] transfers, int from, int to) {
        turn.lock();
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
            turn.unlock();
        }
    }

    void restart(Restartable request, Lane lane) {
        turn.lock();
        try {
            request.run(lane);
        } finally {
            turn.unlock();
        }
    }

    void exclusively(Runnable work) {
        turn.lock();
        try {
            work.run();
        } finally {
            turn.unlock();
        }
    }

    void cancel(CoreRequest request) {
        turn.lock();
        try {
            if (request.askToCancel()) {
                backend.cancel(request.transfer);
            }
        } finally {
            turn.unlock();
        }
    }

    /** Makes a request done for good, whatever the provider may still do with its memory. */
    void abandon(CoreRequest request) {
        turn.lock();
        try {
            if (!request.settle()) {
                if (!(request.transfer instanceof Errand)) {
                    backend.abandon(request.transfer);
                }
                request.finish(new Failure(ErrorClass.UNAVAILABLE, "the provider was stopped before it completed"));
            }
        } finally {
            turn.unlock();
        }
    }

    /** Closes the back end, when every request is done. A set of them may still be polled. */
    void close() {
        turn.lock();
        try {
            closed = true;
            backend.close();
        } finally {
            turn.unlock();
        }
    }

    /** What uses one request for many operations. */
    interface Restartable {
        /** Starts the next, under the lock. */
        void run(Lane lane);
    }
}
