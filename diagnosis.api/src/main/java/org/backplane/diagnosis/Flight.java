package org.backplane.diagnosis;

import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Follows Flight Recorder while there are observers. Listening to it loads its classes, which a start is not to pay
 * for. So for the first seconds a thread only looks for the property that a recording sets, and then it listens and
 * ends.
 */
final class Flight {
    private static final String REPOSITORY = "jdk.jfr.repository";
    private static final int LOOKS = 50;
    private static final long LOOK_NANOS = 100_000_000;

    private final Runnable changed;
    private int observers;
    private @Nullable Thread lookout;
    private volatile @Nullable Recorder recorder;

    /** {@code changed} is told when {@link #isRecording()} may have another answer. */
    Flight(Runnable changed) {
        this.changed = changed;
    }

    boolean isRecording() {
        Recorder known = recorder;
        return known != null && known.isRecording();
    }

    /** Begins an event if one is wanted, and returns what commits it. */
    @Nullable
    Runnable begin(Observation call) {
        Recorder known = recorder;
        return known != null && known.isRecording() ? known.begin(call) : null;
    }

    synchronized void join() {
        if (observers++ > 0 || ModuleLayer.boot().findModule("jdk.jfr").isEmpty()) {
            return;
        }
        if (recorder != null || hasRecorded()) {
            listen();
        } else {
            lookout = new Thread(null, this::lookOut, "backplane-recording-lookout", 0, false);
            lookout.setDaemon(true);
            lookout.setContextClassLoader(null);
            lookout.start();
        }
    }

    synchronized void leave() {
        if (--observers > 0) {
            return;
        }
        LockSupport.unpark(lookout);
        lookout = null;
        Recorder known = recorder;
        if (known != null) {
            known.ignore();
        }
    }

    /** The embedded provider's search for deadlocks knows this method by its name. */
    private void lookOut() {
        for (int look = 0; look < LOOKS && isLookout() && !hasRecorded(); look++) {
            LockSupport.parkNanos(LOOK_NANOS);
        }
        synchronized (this) {
            if (isLookout()) {
                lookout = null;
                listen();
            }
        }
    }

    private synchronized boolean isLookout() {
        return Thread.currentThread().equals(lookout);
    }

    private void listen() {
        Recorder known = recorder;
        if (known == null) {
            known = EventLoader.recorder();
            recorder = known;
        }
        known.listen(changed);
    }

    private static boolean hasRecorded() {
        return System.getProperty(REPOSITORY) != null;
    }
}
