package org.backplane.mpi;

import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A communicator whose ranks are the nodes of a directed graph, of which each knows only its own edges (section 7.5.4).
 * Neighbours that were given as such keep their order; for a graph made from {@link Edge edges} the library chooses.
 */
@ProviderType
public interface DistributedGraph extends Topological {
    /** The ranks with an edge to this one. */
    Neighbours sources();

    /** The ranks to which this one has an edge. */
    Neighbours destinations();

    @Override
    DistributedGraph duplicate();

    @Override
    Duplication<DistributedGraph> startDuplicate();

    @Override
    DistributedGraph duplicate(Map<String, String> hints);
}
