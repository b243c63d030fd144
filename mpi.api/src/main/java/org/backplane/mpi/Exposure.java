package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/** A time in which some ranks may reach this one, from {@link AnyWindow#post} on (section 11.5.2). */
@ProviderType
public interface Exposure extends AutoCloseable {
    /** Ends the exposure if all those ranks have ended their epochs, and returns whether it is over. It never waits. */
    boolean test();

    /** Waits until all those ranks have ended their epochs, and their operations are complete here. */
    @Override
    void close();
}
