package org.backplane.mpi.spi;

import java.util.List;
import java.util.Map;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Edge;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Neighbours;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Describes a communicator and derives new ones from it. Each method that returns a context is the collective MPI
 * function of that meaning, and gives null where MPI gives {@code MPI_COMM_NULL}.
 */
@ConsumerType
public interface Structure {
    /** The color of a rank that takes no part in a split. */
    int NO_COLOR = -1;

    /** The process number of each rank of the local or the remote group. */
    int[] members(boolean remote);

    /** This rank's sources or destinations in a distributed graph. */
    Neighbours neighbours(boolean sources);

    void setName(String name);

    /** The hints that are in force. By default a provider ignores them all. */
    default Map<String, String> hints() {
        return Map.of();
    }

    default void setHints(Map<String, String> hints) {}

    /** It is asked for only if the provider has {@link org.backplane.mpi.Feature#WINDOWS}. */
    default WindowMaker windows() {
        throw new Failure(ErrorClass.UNSUPPORTED, "this provider has no windows");
    }

    @Nullable
    Context duplicate();

    default @Nullable Context duplicate(Map<String, String> hints) {
        return duplicate();
    }

    Forthcoming startDuplicate();

    @Nullable
    Context split(int color, int key);

    @Nullable
    Context splitShared(int key);

    /** The new group is given by its members' ranks in the local group. */
    @Nullable
    Context create(int[] ranks);

    /** As {@link #create}, with only the new group's members calling. */
    @Nullable
    Context createAmong(int[] ranks, int tag);

    /** The bridge is null except on the leader. */
    @Nullable
    Context intercommunicator(int leader, @Nullable Context bridge, int remoteLeader, int tag);

    @Nullable
    Context merge(boolean high);

    @Nullable
    Context cartesian(List<Axis> axes, boolean reorder);

    @Nullable
    Context subGrid(boolean[] kept);

    @Nullable
    Context graph(GraphTopology topology, boolean reorder);

    @Nullable
    Context distributedGraph(Neighbours sources, Neighbours destinations, boolean reorder);

    @Nullable
    Context distributedGraph(List<Edge> edges, boolean reorder);
}
