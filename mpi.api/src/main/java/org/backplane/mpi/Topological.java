package org.backplane.mpi;

import org.osgi.annotation.versioning.ProviderType;

/** A communicator whose ranks have neighbours. */
@ProviderType
public interface Topological extends Communicator, NeighbourCollectives {
    @Override
    NeighbourOperations<Request> async();

    @Override
    NeighbourOperations<PersistentRequest> persistent();
}
