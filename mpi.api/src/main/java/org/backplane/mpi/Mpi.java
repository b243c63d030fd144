package org.backplane.mpi;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.backplane.memory.Span;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The service through which a bundle takes part in a parallel job.
 *
 * <p>MPI is initialised on first use, which waits for the other ranks, and is finalised when the JVM exits. Each bundle
 * gets an instance of its own. When the bundle releases it, or its provider goes away, the communicators that were made
 * through it are closed, and any later call on them throws.
 */
@ProviderType
public interface Mpi extends Environment {
    /** The service property that names the provider, as in the filter {@code (mpi.provider=openmpi)}. */
    String PROVIDER = "mpi.provider";

    /** The service property that names who makes the library, such as {@code Open MPI}. */
    String VENDOR = "mpi.vendor";

    /** The service property that holds the library's version, as an OSGi {@code Version}. */
    String VERSION = "mpi.version";

    /** The service property that holds the library's path. */
    String LIBRARY = "mpi.library";

    /** The service property that lists the provider's {@linkplain Feature features}, as strings. */
    String FEATURES = "mpi.features";

    /**
     * The property, always {@code true}, of the one service that follows the preferred provider. It has the highest
     * ranking, and none of the properties above: a filter on those gives a service that stays with one provider.
     */
    String FOLLOWING = "mpi.following";

    /** The configuration whose key {@code provider} names the preferred provider, as {@code NAME[:FOLDER]}. */
    String CONFIGURATION = "org.backplane.mpi";

    /** As a source: whichever rank sends first. */
    int ANY_SOURCE = -101;

    /** As the tag of a receive or a probe: any tag. */
    int ANY_TAG = -102;

    /**
     * As a source or a destination: nobody, so the operation completes at once and moves nothing
     * ({@code MPI_PROC_NULL}). The special values lie far from 0 so that a rank that is off by one is an error.
     */
    int NO_RANK = -103;

    /** As the root of a collective call across an {@link Intercommunicator}: this very rank ({@code MPI_ROOT}). */
    int ROOT = -104;

    /** The communicator of all ranks in the job. Closing it does nothing. */
    Communicator world();

    /** The communicator of this rank alone. Closing it does nothing. */
    Communicator self();

    /**
     * The inter-communicator to the group that has spawned this job. Closing it does nothing.
     *
     * @return empty if the job was not spawned, or has {@linkplain AnyCommunicator#disconnect() disconnected} it
     */
    Optional<Intercommunicator> parent();

    /** As {@link #openPort(Map)}, with no hints. */
    default Port openPort() {
        return openPort(Map.of());
    }

    /** Opens a port, which the caller closes. Needs {@link Feature#PORTS}. */
    Port openPort(Map<String, String> hints);

    /** As {@link #lookup(String, Map)}, with no hints. */
    default Optional<String> lookup(String service) {
        return lookup(service, Map.of());
    }

    /** The name of the port that has {@linkplain Port#publish published} a service. Needs {@link Feature#PORTS}. */
    Optional<String> lookup(String service, Map<String, String> hints);

    /** The largest tag that a message can have, which is at least 32767. The smallest is 0. */
    int maxTag();

    /** The name of the provider that is in use. Asking does not start MPI. */
    default String provider() {
        return String.valueOf(properties().get(PROVIDER));
    }

    /** The service properties of the provider that is in use. Asking does not start MPI. */
    Map<String, Object> properties();

    /**
     * Lets another provider take over. It is a collective call on {@link #world()}, and costs about as much as an
     * all-reduce of one number while the preference stays.
     *
     * <p>If all ranks prefer the same other provider and nothing is in flight, every communicator and persistent
     * request of the {@linkplain #FOLLOWING following} service, in every bundle, is rebuilt on it behind the same Java
     * object. Other threads' calls wait meanwhile. Otherwise nothing changes on any rank, and rank 0 logs the reason
     * once. On a service that stays with one provider, this does nothing.
     *
     * @return whether the provider has changed
     */
    boolean switchPoint();

    /** What this provider can do beyond what all can. Asking does not start MPI. */
    Set<Feature> features();

    /**
     * Goes on only if this provider has a feature. Asking does not start MPI.
     *
     * @throws MpiException of class {@link ErrorClass#UNSUPPORTED}, naming the installed providers that have it
     */
    void require(Feature feature);

    /** Makes a set for waiting on several requests, which may come from any of this provider's communicators. */
    RequestSet requests(Request... requests);

    /** Where buffered sends keep their messages. */
    SendBuffer sendBuffer();

    /**
     * Combines each element of {@code earlier} into the one at the same position of {@code later}, which has the same
     * count, on this rank alone ({@code MPI_Reduce_local}).
     */
    <T> void reduce(Span<T> earlier, Span<T> later, Reduction op);
}
