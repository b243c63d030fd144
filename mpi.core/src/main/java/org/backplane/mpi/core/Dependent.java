package org.backplane.mpi.core;

/** What a user holds on a communicator, and what must end before that is freed. */
interface Dependent {
    AbstractCommunicator owner();

    /** Ends it without waiting, and leaves what is still under way among a lane's pending requests. */
    void end(Lane lane);

    /** Ends it for its user, unless it has ended or its communicator is about to see to that. */
    default void dismiss() {
        Link link = owner().link;
        try (Lane lane = link.enter(Link.ORDINARY)) {
            if (owner().defer(this::dismiss)) {
                return;
            }
            if (link != owner().link) {
                dismiss();
            } else if (lane != null && link.dependents.remove(this)) {
                end(lane);
            }
        }
    }
}
