package org.backplane.mpi;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One group of ranks that communicate among themselves (an intra-communicator).
 *
 * <p>Every method here makes a new communicator, which the caller closes, and is collective: all ranks call it. A new
 * communicator is independent of this one, and may outlive it.
 */
@ProviderType
public interface Communicator
        extends AnyCommunicator, DynamicProcesses, FileOpener, GroupCollectives, ScalarCollectives, Windows {
    @Override
    GroupOperations<Request> async();

    @Override
    GroupOperations<PersistentRequest> persistent();

    @Override
    Communicator duplicate();

    @Override
    Duplication<? extends Communicator> startDuplicate();

    /** It makes no communicator, and involves no other rank. */
    @Override
    ObjectCollectives objects();

    @Override
    Communicator duplicate(Map<String, String> hints);

    /** As {@link #split(int, int)}, keeping the order of ranks. */
    default Communicator split(int color) {
        return split(color, 0);
    }

    /**
     * Divides the ranks into one communicator for each color.
     *
     * @param color any number from 0
     * @param key what the new ranks are ordered by; equal keys keep their order
     */
    Communicator split(int color, int key);

    /**
     * As {@link #split(int, int)}, with only those ranks that pass true. The others get no communicator, and their
     * color is ignored ({@code MPI_UNDEFINED}).
     */
    Optional<Communicator> splitIf(boolean member, int color, int key);

    /** As {@link #splitShared(int)}, keeping the order of ranks. */
    default Communicator splitShared() {
        return splitShared(0);
    }

    /** Divides the ranks into those that can share memory, which is one communicator a host, ordered by key. */
    Communicator splitShared(int key);

    /**
     * Makes a communicator of some of these ranks, in the group's order.
     *
     * @param group a part of {@link #group()}; the groups that two ranks pass are equal or have no member in common
     * @return empty on a rank that is not in the group that it passed
     */
    Optional<Communicator> create(Group group);

    /**
     * As {@link #create(Group)}, but called only by the group's members ({@code MPI_Comm_create_group}).
     *
     * @param group a part of {@link #group()} that has this rank
     * @param tag the same on all members; it never matches a message
     */
    Communicator createAmong(Group group, int tag);

    /**
     * Joins this group to another that has no member in common with it, and that makes the same call (section 6.6.2).
     *
     * @param leader the rank here that speaks for this group
     * @param bridge a communicator that has both leaders; it and the next argument matter only on the leader
     * @param remoteLeader the other group's leader, as a rank in {@code bridge}
     * @param tag the tag of the leaders' messages on {@code bridge}
     */
    Intercommunicator intercommunicator(int leader, AnyCommunicator bridge, int remoteLeader, int tag);

    /** As {@link #cartesian(List)}. */
    default Cartesian cartesian(Axis... axes) {
        return cartesian(List.of(axes));
    }

    /** Lays all the ranks out on a grid, which must have exactly {@link #size()} cells. Ranks keep their numbers. */
    Cartesian cartesian(List<Axis> axes);

    /** Lays ranks out on a grid of at most {@link #size()} cells. Those that are left over get no communicator. */
    Optional<Cartesian> cartesian(List<Axis> axes, RankOrder order);

    /** Lays all the ranks out on a graph, which must have exactly {@link #size()} nodes. Ranks keep their numbers. */
    Graph graph(GraphTopology topology);

    /** Lays ranks out on a graph of at most {@link #size()} nodes. Those that are left over get no communicator. */
    Optional<Graph> graph(GraphTopology topology, RankOrder order);

    /** As {@link #distributedGraph(Neighbours, Neighbours, RankOrder)}, with ranks keeping their numbers. */
    default DistributedGraph distributedGraph(Neighbours sources, Neighbours destinations) {
        return distributedGraph(sources, destinations, RankOrder.KEEP);
    }

    /**
     * Makes a graph from each rank's own edges, so that every edge is given at both of its ends. Either all ranks give
     * weights or none does.
     */
    DistributedGraph distributedGraph(Neighbours sources, Neighbours destinations, RankOrder order);

    /** As {@link #distributedGraph(Collection, RankOrder)}, with ranks keeping their numbers. */
    default DistributedGraph distributedGraph(Collection<Edge> edges) {
        return distributedGraph(edges, RankOrder.KEEP);
    }

    /** Makes a weighted graph of all the edges that any rank gives. A rank may give any edges, or none. */
    DistributedGraph distributedGraph(Collection<Edge> edges, RankOrder order);
}
