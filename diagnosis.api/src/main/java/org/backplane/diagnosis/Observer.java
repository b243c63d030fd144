package org.backplane.diagnosis;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Where a core reports one rank's calls, for Flight Recorder and for the {@link Profile}. A call first asks
 * {@link #isOn()}, which is all that it costs while nobody looks.
 */
public final class Observer implements AutoCloseable {
    /** The framework property that names the account in the {@link Profile} to which its calls are added. */
    public static final String PROFILE = "org.backplane.profile";

    private static final Flight FLIGHT = new Flight(Observer::update);

    private static volatile boolean on;
    private static boolean profiling;

    private final Profile.@Nullable Account account;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** With no {@code account}, calls go only to Flight Recorder. */
    public Observer(@Nullable String account) {
        this.account = account == null ? null : Profile.account(account);
        if (account != null) {
            startProfiling();
        }
        FLIGHT.join();
    }

    /** Whether a recording runs, or a profile is kept. */
    public static boolean isOn() {
        return on;
    }

    /**
     * Begins an MPI call on this thread.
     *
     * @param rank the caller's, in the world
     * @param handle the communicator, window or file
     * @return null if the call is only a step of another
     */
    public @Nullable Observation mpi(String operation, int rank, String handle, int peer, int tag, long bytes) {
        return Observation.isUnderWay()
                ? null
                : new Observation(account, false, operation, handle, "", rank, peer, tag, bytes).begin(FLIGHT);
    }

    /**
     * Begins a GPU call on this thread.
     *
     * @param code the name of the kernel or source, or empty
     * @return null if the call is only a step of another
     */
    public @Nullable Observation gpu(String operation, String device, String code, long bytes) {
        int none = Observation.NONE;
        return Observation.isUnderWay()
                ? null
                : new Observation(account, true, operation, device, code, none, none, none, bytes).begin(FLIGHT);
    }

    /** After the last observer is closed, Flight Recorder holds nothing of this bundle's. */
    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            FLIGHT.leave();
        }
    }

    private static synchronized void startProfiling() {
        profiling = true;
        update();
    }

    private static synchronized void update() {
        on = profiling || FLIGHT.isRecording();
    }
}
