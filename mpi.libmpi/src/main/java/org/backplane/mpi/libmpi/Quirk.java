package org.backplane.mpi.libmpi;

/** A library's fault for which there is a way around. Its vendor says which versions have it. */
public enum Quirk {
    /**
     * {@code MPI_Dist_graph_create_adjacent} leaves its parent's topology, if that has one, on the new communicator.
     */
    INHERITS_TOPOLOGY,
    /**
     * {@code MPI_Comm_create} on an inter-communicator ignores the order of the other side's group, so that messages go
     * to the wrong ranks. {@code MPI_Comm_split} is called in its place, which ranks in other languages must do too.
     */
    IGNORES_REMOTE_ORDER,
    /**
     * A message of up to 1 KiB that a rank sends to itself is cut short without an error, if its receive is already
     * posted and is too short. A synchronous send is not.
     */
    HIDES_TRUNCATION_TO_SELF
}
