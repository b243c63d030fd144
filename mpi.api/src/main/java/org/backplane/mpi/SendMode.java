package org.backplane.mpi;

/** When a send may complete (section 3.4). In every mode the span can be reused once it has. */
public enum SendMode {
    /** When the library chooses: a small message at once, a large one only after its receive has started. */
    STANDARD,
    /**
     * At once, by copying the message. No buffer has to be attached. A send is refused if it would overfill the
     * {@link SendBuffer}.
     */
    BUFFERED,
    /** Only after the matching receive has started. */
    SYNCHRONOUS,
    /** As {@link #STANDARD}, with the caller's promise that the matching receive has already started. */
    READY
}
