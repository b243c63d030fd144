package org.backplane.mpi.core;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.backplane.diagnosis.Observation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Duplication;
import org.backplane.mpi.DynamicWindow;
import org.backplane.mpi.Edge;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Graph;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.ObjectCollectives;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Port;
import org.backplane.mpi.RankOrder;
import org.backplane.mpi.SharedWindow;
import org.backplane.mpi.Spawn;
import org.backplane.mpi.Window;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Structure;
import org.jspecify.annotations.Nullable;

/** A communicator of one group, with the calls that derive others from it. */
class CoreCommunicator extends AbstractScalarCollectives implements Communicator {
    CoreCommunicator(Consumer consumer, Link link) {
        super(consumer, link);
    }

    @Override
    public Communicator duplicate() {
        return copy(Structure::duplicate, CoreCommunicator::new);
    }

    @Override
    public Communicator duplicate(Map<String, String> hints) {
        return copy(hinting(hints), CoreCommunicator::new);
    }

    @Override
    public Duplication<? extends Communicator> startDuplicate() {
        return startDuplicate(Communicator.class, CoreCommunicator::new);
    }

    @Override
    public final Communicator split(int color, int key) {
        return derive("split", splitting(true, color, key), CoreCommunicator::new);
    }

    @Override
    public final Optional<Communicator> splitIf(boolean member, int color, int key) {
        return deriveIfMember("splitIf", splitting(member, color, key), CoreCommunicator::new)
                .map(Function.identity());
    }

    @Override
    public final ParallelFile open(Path path, Map<String, String> hints, FileMode... modes) {
        try (Observation seen = Observations.of(this, "file open")) {
            return CoreFile.open(this, path, hints, modes);
        }
    }

    @Override
    public final void deleteFile(Path path) {
        CoreFile.delete(this, path);
    }

    @Override
    public final Communicator splitShared(int key) {
        return derive("splitShared", structure -> structure.splitShared(key), CoreCommunicator::new);
    }

    @Override
    public final Optional<Communicator> create(Group group) {
        return deriveIfMember("create", selecting(group), CoreCommunicator::new).map(Function.identity());
    }

    @Override
    public final Communicator createAmong(Group group, int tag) {
        Derivation selecting = structure -> {
            Checks.sendTag(link, tag);
            int[] ranks = ranksOf(group);
            if (Arrays.stream(ranks).noneMatch(rank -> rank == link.rank)) {
                throw new Failure(
                        ErrorClass.GROUP, "this rank is not in " + group + "; only its members make this call");
            }
            return structure.createAmong(ranks, tag);
        };
        return derive("createAmong", new Apart(line, tag, selecting), CoreCommunicator::new);
    }

    @Override
    public final Intercommunicator intercommunicator(int leader, AnyCommunicator bridge, int remoteLeader, int tag) {
        Derivation joining = structure -> {
            Checks.peer(link, "leader", leader);
            Checks.sendTag(link, tag);
            if (link.rank != leader) {
                return structure.intercommunicator(leader, null, 0, tag);
            }
            AbstractCommunicator via = sibling("intercommunicator", "bridge", bridge);
            try (Lane keptOpen = via.enter(Link.ORDINARY)) {
                Checks.peer(via.link, "remoteLeader", remoteLeader);
                if (group().rankOf(via.peerGroup().process(remoteLeader)).isPresent()) {
                    throw new Failure(
                            ErrorClass.RANK,
                            "remoteLeader " + remoteLeader
                                    + " is in this group; the two groups must have no member in common");
                }
                return structure.intercommunicator(leader, via.link.context, remoteLeader, tag);
            }
        };
        return derive(
                "intercommunicator",
                new Apart(consumer.source.ancestry().world, tag, joining),
                CoreIntercommunicator::new);
    }

    @Override
    public final ObjectCollectives objects() {
        return new CoreObjectCollectives(this);
    }

    @Override
    public final Intercommunicator spawn(List<Spawn> children, int root) {
        return new OtherJobs(this).spawn(children, root);
    }

    @Override
    public final Intercommunicator accept(@Nullable Port port, int root, Map<String, String> hints) {
        return new OtherJobs(this).accept(port, root, hints);
    }

    @Override
    public final Intercommunicator connect(@Nullable String port, int root, Map<String, String> hints) {
        return new OtherJobs(this).connect(port, root, hints);
    }

    @Override
    public final Cartesian cartesian(List<Axis> axes) {
        return cartesian(axes, RankOrder.KEEP, true).orElseThrow();
    }

    @Override
    public final Optional<Cartesian> cartesian(List<Axis> axes, RankOrder order) {
        return cartesian(axes, order, false);
    }

    @Override
    public final Graph graph(GraphTopology topology) {
        return graph(topology, RankOrder.KEEP, true).orElseThrow();
    }

    @Override
    public final Optional<Graph> graph(GraphTopology topology, RankOrder order) {
        return graph(topology, order, false);
    }

    @Override
    public final DistributedGraph distributedGraph(Neighbours sources, Neighbours destinations, RankOrder order) {
        Derivation laying = structure -> {
            for (int source : sources.ranks()) {
                checkNode("source", source);
            }
            for (int destination : destinations.ranks()) {
                checkNode("destination", destination);
            }
            if (sources.isWeighted() != destinations.isWeighted()) {
                throw new Failure(
                        ErrorClass.TOPOLOGY, "only one of sources and destinations has weights; weigh both or neither");
            }
            if (loops(sources) != loops(destinations)) {
                throw new Failure(
                        ErrorClass.TOPOLOGY,
                        "this rank is " + loops(sources) + " of its own sources and " + loops(destinations)
                                + " of its own destinations; give each edge at both ends");
            }
            return structure.distributedGraph(sources, destinations, order == RankOrder.REORDER);
        };
        return derive("distributedGraph", laying, CoreDistributedGraph::new);
    }

    @Override
    public final DistributedGraph distributedGraph(Collection<Edge> edges, RankOrder order) {
        List<Edge> own = List.copyOf(edges);
        Derivation laying = structure -> {
            for (Edge edge : own) {
                checkNode("source", edge.source());
                checkNode("destination", edge.destination());
            }
            return structure.distributedGraph(own, order == RankOrder.REORDER);
        };
        return derive("distributedGraph", laying, CoreDistributedGraph::new);
    }

    @Override
    public final <T> Window<T> window(Span<T> memory, Map<String, String> hints) {
        return new WindowMaking(this, hints).over(memory);
    }

    @Override
    public final <T> Window<T> allocateWindow(ElementType<T> type, long count, Map<String, String> hints) {
        return new WindowMaking(this, hints).allocate(type, count);
    }

    @Override
    public final <T> SharedWindow<T> sharedWindow(ElementType<T> type, long count, Map<String, String> hints) {
        return new WindowMaking(this, hints).share(type, count);
    }

    @Override
    public final DynamicWindow dynamicWindow(Map<String, String> hints) {
        return new WindowMaking(this, hints).dynamic();
    }

    private Optional<Cartesian> cartesian(List<Axis> axes, RankOrder order, boolean exact) {
        List<Axis> own = List.copyOf(axes);
        Derivation laying = structure -> {
            long cells = 1;
            for (Axis axis : own) {
                cells = Math.min(cells * axis.length(), Integer.MAX_VALUE);
            }
            checkFit("the grid " + own.stream().map(Axis::length).toList(), cells, "cells", exact);
            return structure.cartesian(own, order == RankOrder.REORDER);
        };
        return deriveIfMember("cartesian", laying, (owner, made) -> new CoreCartesian(owner, made, own))
                .map(Function.identity());
    }

    private Optional<Graph> graph(GraphTopology topology, RankOrder order, boolean exact) {
        Derivation laying = structure -> {
            checkFit("the graph", topology.nodeCount(), "nodes", exact);
            return structure.graph(topology, order == RankOrder.REORDER);
        };
        return deriveIfMember("graph", laying, (owner, made) -> new CoreGraph(owner, made, topology))
                .map(Function.identity());
    }

    private void checkFit(String shape, long places, String unit, boolean exact) {
        if (places > link.size || (exact && places < link.size)) {
            throw new Failure(
                    ErrorClass.TOPOLOGY,
                    shape + " has " + places + " " + unit + ", and the communicator " + link.size
                            + " ranks; make them equal"
                            + (places < link.size ? ", or pass a RankOrder to leave ranks over" : ""));
        }
    }

    private long loops(Neighbours neighbours) {
        return Arrays.stream(neighbours.ranks())
                .filter(other -> other == rank())
                .count();
    }

    private void checkNode(String argument, int rank) {
        if (rank >= link.size) {
            throw new Failure(
                    ErrorClass.TOPOLOGY,
                    "the graph has " + argument + " " + rank + ", but the communicator's ranks are 0 to "
                            + (link.size - 1));
        }
    }
}
