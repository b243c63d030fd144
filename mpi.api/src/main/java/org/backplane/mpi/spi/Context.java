package org.backplane.mpi.spi;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Feature;
import org.backplane.mpi.FileMode;
import org.osgi.annotation.versioning.ConsumerType;

/** A provider's communicator. It is thread-safe; the work is done by its channels. */
@ConsumerType
public interface Context {
    int rank();

    int size();

    /** The size of the remote group, or 0 if this is not an inter-communicator. */
    int remoteSize();

    /** Gives this rank's neighbours. It is called before the first neighbourhood call or {@code w} form. */
    void setNeighbourhood(Neighbourhood neighbourhood);

    /**
     * A number that the core keeps for the communicator. For a predefined one it should last from one back end to the
     * next, as its unreceived messages do.
     */
    default AtomicLong ledger() {
        return new AtomicLong();
    }

    /** Makes a channel. There is one for each call that is under way at the same time. */
    Channel openChannel();

    /** Refuses hints, which the core has checked, that pass the provider's own limits. */
    default void checkHints(Map<String, String> hints) {}

    /** Opens a file at an absolute path with all ranks, if the provider has {@link Feature#FILES}. */
    default FileHandle open(Path path, Set<FileMode> modes, Map<String, String> hints) {
        throw new Failure(ErrorClass.UNSUPPORTED, "the provider cannot open files");
    }

    /** Frees the communicator and its channels without waiting. Its transfers are all complete or abandoned. */
    void free();

    /** As {@link #free()}, where messages may have come or still come. No later communicator may receive them. */
    default void abandon() {
        free();
    }
}
