package org.backplane.mpi;

import java.util.OptionalInt;
import org.osgi.annotation.versioning.ProviderType;

/** What MPI knows about the process and the job (section 8.1). The first question starts MPI. */
@ProviderType
public interface Environment {
    /** The name of the host that this rank runs on. */
    String processorName();

    /** Seconds since some moment in the past that does not change ({@code MPI_Wtime}). */
    double time();

    /** The seconds between two ticks of {@link #time()}. */
    double timeResolution();

    /** Whether the times of different ranks can be compared. */
    boolean isTimeGlobal();

    /** The version of the standard that the library implements. */
    StandardVersion standardVersion();

    /** The library's own description of itself, which may have several lines. */
    String libraryVersion();

    /** Which of the programs that the launcher was given this one is, from 0, if the launcher tells. */
    OptionalInt applicationNumber();

    /** How many ranks could usefully run in all, spawned ones included, if the launcher tells. */
    OptionalInt universeSize();
}
