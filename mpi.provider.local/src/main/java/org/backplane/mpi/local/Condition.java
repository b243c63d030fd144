package org.backplane.mpi.local;

/** What a thread waits for. */
interface Condition {
    /** Whether the wait is over. It changes nothing, and any thread may ask. */
    boolean isMet();

    /** Does work that may meet the condition, without waiting for a peer. */
    default void advance(Effort effort) {}

    /** What the thread waits for, in words that follow "waits". */
    String describe();

    /** How much a waiting thread takes upon itself. */
    enum Effort {
        /** Its own rank's work. */
        OWN,
        /** Also that of a peer that seems to be busy with something else. */
        HELP,
        /** All that can be done, even if that means waiting for a lock, because the thread is about to sleep. */
        ALL
    }
}
