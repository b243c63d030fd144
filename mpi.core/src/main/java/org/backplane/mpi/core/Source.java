package org.backplane.mpi.core;

/** Where a consumer gets its provider from: one for good, or whichever the job is on. */
interface Source {
    /** The provider that is in use, or would be. */
    Engagement engagement();

    /** Has a consumer make its predefined communicators on the session, which does not change meanwhile. */
    void enrol(Consumer consumer, java.util.function.Consumer<Session> definition);

    Ancestry ancestry();

    default void leave(Consumer consumer) {}

    /** Waits while another thread is switching, and returns false if this thread is. */
    default boolean awaitSwitch() {
        return true;
    }

    default boolean switchPoint(Consumer consumer) {
        return false;
    }
}
