package org.backplane.mpi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Starting other jobs, and meeting those that run already (chapter 10).
 *
 * <p>Every call is collective, and only the root's other arguments count. The root checks them and broadcasts its
 * verdict, so that a refusal is thrown on every rank; all ranks of this communicator must therefore be Backplane's. The
 * other side may be in any language. The caller {@linkplain AnyCommunicator#disconnect() disconnects} or closes the
 * result.
 */
@ProviderType
public interface DynamicProcesses {
    /** As {@link #spawn(List, int)}, with root 0. */
    default Intercommunicator spawn(Spawn... children) {
        return spawn(List.of(children), 0);
    }

    /**
     * Starts a job whose world has the ranks of all the children, in their order, and waits until it has started. Its
     * ranks find this group as their {@link Mpi#parent()}. If one of them fails, so does this job. Needs
     * {@link Feature#SPAWN}.
     *
     * @throws MpiException of class {@link ErrorClass#SPAWN} if there is no such program or command
     */
    Intercommunicator spawn(List<Spawn> children, int root);

    /** As {@link #accept(Port, int, Map)}, with no hints. */
    default Intercommunicator accept(@Nullable Port port, int root) {
        return accept(port, root, Map.of());
    }

    /** Waits for a group to connect to a port that the root has opened. Needs {@link Feature#PORTS}. */
    Intercommunicator accept(@Nullable Port port, int root, Map<String, String> hints);

    /** As {@link #connect(String, int, Map)}, with no hints. */
    default Intercommunicator connect(@Nullable String port, int root) {
        return connect(port, root, Map.of());
    }

    /**
     * Waits until a group accepts at a port. How long a library waits if none does is its own choice. Needs
     * {@link Feature#PORTS}.
     *
     * @param port the port's {@linkplain Port#name() name}
     * @throws MpiException of class {@link ErrorClass#PORT} if that is not the name of a port of this library
     */
    Intercommunicator connect(@Nullable String port, int root, Map<String, String> hints);
}
