package org.backplane.mpi;

import java.util.Arrays;
import java.util.Locale;

/**
 * What only some providers can do. A provider lists its own in the service property {@link Mpi#FEATURES}, each as its
 * {@link #toString()}, so a consumer can require one by a filter such as {@code (mpi.features=multi-host)}. Later
 * versions may add features.
 */
public enum Feature {
    /** Ranks are processes that call a C library, so they can share a job with programs in other languages. */
    NATIVE,
    /** A job can span several hosts. */
    MULTI_HOST,
    /** A job can {@linkplain DynamicProcesses#spawn start} more ranks. */
    SPAWN,

    /** Groups can meet at a {@link Port}, and publish its name. */
    PORTS,

    /** Ranks can open a {@link ParallelFile}. */
    FILES,
    /** Ranks can read and write each other's memory through {@link Windows}. */
    WINDOWS,
    /** When every rank is blocked for good, the job fails with a report of who waits for whom. */
    DEADLOCK_DETECTION,
    /** When ranks disagree on a collective call's kind, root, type or count, the call fails and says so. */
    COLLECTIVE_CHECKS;

    /** The value of {@link Mpi#FEATURES} for a provider that has these features. */
    public static String[] property(Feature... features) {
        return Arrays.stream(features).map(Feature::toString).toArray(String[]::new);
    }

    /** The name in service properties, such as {@code multi-host}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
