package org.backplane.mpi.spi;

import java.util.List;
import java.util.Map;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Spawn;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A back end's dealings with other jobs. The core calls a method only if the provider has its feature. In a collective
 * call the root has passed its arguments to the method that checks them, and other ranks give empty ones.
 */
@ConsumerType
public interface Dynamics {
    /** The inter-communicator to the group that has spawned this job. Freeing it leaves it to the next back end. */
    default @Nullable Context parent() {
        return null;
    }

    /** Whether a context has a process from outside the world. */
    default boolean reachesOutside(Context context) {
        return false;
    }

    /** Frees a context that has nothing pending, together with all its ranks. */
    default void disconnect(Context context) {
        context.free();
    }

    /** Refuses, without involving another rank, what {@link #spawn} could not start. */
    default void checkSpawn(List<Children> children) {
        throw unsupported();
    }

    default Context spawn(Context parents, List<Children> children, int root) {
        throw unsupported();
    }

    /** Refuses, without involving another rank, what {@link #meet} could not use. */
    default void checkPort(String port, Map<String, String> hints) {
        throw unsupported();
    }

    /** Accepts at a port, or connects to it. */
    default Context meet(Context group, boolean accepts, String port, Map<String, String> hints, int root) {
        throw unsupported();
    }

    /** Returns the new port's name. */
    default String openPort(Map<String, String> hints) {
        throw unsupported();
    }

    default void closePort(String port) {
        throw unsupported();
    }

    default void publish(String service, String port, Map<String, String> hints) {
        throw unsupported();
    }

    default void unpublish(String service, String port, Map<String, String> hints) {
        throw unsupported();
    }

    /** The port of a service, or null if it is not published. */
    default @Nullable String lookup(String service, Map<String, String> hints) {
        throw unsupported();
    }

    private static Failure unsupported() {
        return new Failure(ErrorClass.UNSUPPORTED, "the provider cannot reach other jobs; select another");
    }

    /**
     * Some ranks of a job to be.
     *
     * @param command for a program, what the {@link ProgramLauncher} has given; else the name and the arguments
     */
    record Children(Spawn spawn, List<String> command) {
        public Children {
            command = List.copyOf(command);
        }
    }
}
