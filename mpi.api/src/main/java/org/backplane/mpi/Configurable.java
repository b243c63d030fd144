package org.backplane.mpi;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** What communicators and windows carry besides their data: hints for the library, and the user's own values. */
@ProviderType
public interface Configurable {
    /** The hints that are in force, which include the library's own and leave out those that it has ignored. */
    Map<String, String> hints();

    /**
     * Gives hints, which the library may ignore (chapter 9). Those that are not named stay. Collective.
     *
     * @param hints keys of up to 35 bytes and values of up to 255, or more if the library allows; none is empty
     */
    void setHints(Map<String, String> hints);

    /** The values that are kept with this object, on this rank. */
    Attributes attributes();
}
