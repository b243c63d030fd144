package org.backplane.mpi.libmpi;

/** A library's fault for which there is a way around. Its vendor says which versions have it. */
public enum Quirk {
    /**
     * {@code MPI_Dist_graph_create_adjacent} leaves its parent's topology, if that has one, on the new communicator.
     */
    INHERITS_TOPOLOGY
}
