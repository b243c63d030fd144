package org.backplane.mpi.core;

import java.util.Map;
import org.backplane.mpi.Group;
import org.jspecify.annotations.Nullable;

/**
 * All that it takes to make a communicator again. It is taken before the ranks agree to switch, so that a handle which
 * is closed later changes nothing for the others.
 *
 * @param layout how to give it its topology, if it has one
 */
record Blueprint(
        Link link,
        String name,
        Group group,
        Group peers,
        Map<String, String> hints,
        AbstractCommunicator.@Nullable Derivation layout) {
    static Blueprint of(AbstractCommunicator handle) {
        return new Blueprint(
                handle.link,
                handle.name(),
                handle.group(),
                handle.peerGroup(),
                handle.givenHints(),
                handle instanceof AbstractTopological laidOut ? laidOut.layout() : null);
    }
}
