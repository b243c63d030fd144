package org.backplane.mpi.libmpi;

import java.util.List;

/** The memory behind this rank's part of a window. It is thread-safe. */
sealed interface Backing permits ExposedSpan, WindowMemory, Attachments {
    /** Brings the user's view and the library's up to date with each other, if they are two. */
    default void reconcile() {}

    /** Lets go of the memory, once the window has been freed. */
    default void release() {}

    /** Gives the window up, and returns what must stay reachable for good. */
    List<Object> abandon();
}
