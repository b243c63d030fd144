package org.backplane.mpi;

import java.nio.file.Path;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** A communicator's way to files. It needs {@link Feature#FILES}. */
@ProviderType
public interface FileOpener {
    /** As {@link #open(Path, Map, FileMode...)}, with no hints. */
    default ParallelFile open(Path path, FileMode... modes) {
        return open(path, Map.of(), modes);
    }

    /**
     * Opens a file, which the caller closes. Collective: all ranks name the same file and the same modes.
     *
     * @param hints what the library may tune itself by, such as {@code striping_factor}
     * @throws MpiException on all ranks if any fails, as with {@link ErrorClass#NO_SUCH_FILE},
     *     {@link ErrorClass#FILE_EXISTS} or {@link ErrorClass#ACCESS}
     */
    ParallelFile open(Path path, Map<String, String> hints, FileMode... modes);

    /** Deletes a file that no rank has open. One rank calls it. */
    void deleteFile(Path path);
}
