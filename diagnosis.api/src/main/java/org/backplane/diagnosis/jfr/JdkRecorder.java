package org.backplane.diagnosis.jfr;

import java.security.PrivilegedAction;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.backplane.diagnosis.Observation;
import org.backplane.diagnosis.Recorder;
import org.jspecify.annotations.Nullable;

/** The JDK's recorder. It does not start that, and registers the events once somebody has. */
public final class JdkRecorder implements Recorder, FlightRecorderListener {
    private volatile @Nullable Runnable changed;
    private volatile boolean recording;

    /** Java 17 keeps the listener's access control context, which would hold the loader of every caller. */
    @Override
    @SuppressWarnings("removal")
    public void listen(Runnable listener) {
        changed = listener;
        java.security.AccessController.doPrivileged((PrivilegedAction<?>) () -> {
            FlightRecorder.addListener(this);
            return this;
        });
    }

    @Override
    public void ignore() {
        FlightRecorder.removeListener(this);
        tell(false);
        changed = null;
    }

    @Override
    public boolean isRecording() {
        return recording;
    }

    @Override
    public @Nullable Runnable begin(Observation call) {
        CallEvent event = call.isGpu() ? new GpuCall() : new MpiCall();
        if (!event.isEnabled()) {
            return null;
        }
        event.begin();
        return () -> {
            event.end();
            if (event.shouldCommit()) {
                event.describe(call);
                event.commit();
            }
        };
    }

    @Override
    public void recorderInitialized(FlightRecorder recorder) {
        FlightRecorder.register(MpiCall.class);
        FlightRecorder.register(GpuCall.class);
        look();
    }

    @Override
    public void recordingStateChanged(Recording which) {
        look();
    }

    /** Recordings change on several threads, so whoever has told last makes sure that it has told the truth. */
    private void look() {
        do {
            tell(anyRuns());
        } while (recording != anyRuns());
    }

    private void tell(boolean runs) {
        recording = runs;
        Runnable listener = changed;
        if (listener != null) {
            listener.run();
        }
    }

    private static boolean anyRuns() {
        return FlightRecorder.getFlightRecorder().getRecordings().stream()
                .anyMatch(each -> each.getState() == RecordingState.RUNNING);
    }
}
