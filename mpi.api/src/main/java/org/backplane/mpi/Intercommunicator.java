package org.backplane.mpi;

import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Two groups that communicate with each other (section 6.6). Every source, destination and root is a rank of the remote
 * group. The methods that make a communicator are collective over both groups, and the caller closes the result.
 */
@ProviderType
public interface Intercommunicator extends AnyCommunicator {
    /** The number of ranks on the other side. */
    int remoteSize();

    /** The ranks on the other side. */
    Group remoteGroup();

    @Override
    Intercommunicator duplicate();

    @Override
    Duplication<Intercommunicator> startDuplicate();

    @Override
    Intercommunicator duplicate(Map<String, String> hints);

    /**
     * Pairs the ranks of each color, from 0, with those of that color on the other side, ordered by key.
     *
     * @return empty if the other side has no rank of this color
     */
    Optional<Intercommunicator> split(int color, int key);

    /** As {@link #split}, with only those ranks that pass true. The others get no communicator. */
    Optional<Intercommunicator> splitIf(boolean member, int color, int key);

    /**
     * Pairs a part of this group, the same on all its ranks, with the part that the other side passes.
     *
     * @return empty on a rank that is not in {@code group}, and everywhere if either part is empty
     */
    Optional<Intercommunicator> create(Group group);

    /**
     * Makes one communicator of both groups, each in its own order.
     *
     * @param side the same on all ranks of a group; if both groups pass the same, the library chooses their order
     */
    Communicator merge(Side side);

    /** Which ranks a group takes in a merged communicator. */
    enum Side {
        LOW,
        HIGH
    }
}
