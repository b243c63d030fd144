package org.backplane.mpi;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * An address at which a group can {@linkplain DynamicProcesses#accept accept} others (section 10.4). It belongs to the
 * rank that has {@linkplain Mpi#openPort opened} it, and no call here involves another.
 *
 * <p>A <em>service</em> is a name of 1 to 63 letters, digits and characters of {@code _.:/@+-}.
 */
@ProviderType
public interface Port extends AutoCloseable {
    /** What the other side passes to {@link DynamicProcesses#connect}. */
    String name();

    /** As {@link #publish(String, Map)}, with no hints. */
    default void publish(String service) {
        publish(service, Map.of());
    }

    /**
     * Lets {@link Mpi#lookup} find this port: in this job and those that it has spawned, and in others as far as their
     * launchers share a name server.
     *
     * @throws MpiException of class {@link ErrorClass#NAME} if the service is published already
     */
    void publish(String service, Map<String, String> hints);

    /**
     * Withdraws a service, with the hints that it was published with.
     *
     * @throws MpiException of class {@link ErrorClass#NAME} if it is not published for this port
     */
    void unpublish(String service);

    /**
     * Withdraws the port's services and closes it, after waiting for an accept that is under way. Connections that have
     * been made stay. Closing again does nothing.
     */
    @Override
    void close();
}
