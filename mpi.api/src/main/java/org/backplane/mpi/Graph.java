package org.backplane.mpi;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** A communicator whose ranks are the nodes of a graph that each of them knows in whole (section 7.5.3). */
@ProviderType
public interface Graph extends Topological {
    GraphTopology topology();

    /** This rank's neighbours, in the order in which they were given. */
    default int[] neighbours() {
        return topology().neighbours(rank());
    }

    @Override
    Graph duplicate();

    @Override
    Duplication<Graph> startDuplicate();

    @Override
    Graph duplicate(Map<String, String> hints);
}
