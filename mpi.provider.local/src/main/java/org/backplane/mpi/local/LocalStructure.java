package org.backplane.mpi.local;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Group;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.local.Call.Proposal;
import org.backplane.mpi.local.Seat.Topology;
import org.backplane.mpi.spi.Context;
import org.backplane.mpi.spi.Failure;
import org.backplane.mpi.spi.Forthcoming;
import org.backplane.mpi.spi.Structure;
import org.jspecify.annotations.Nullable;

/** Derives communicators. Nearly every way is a split by color and key; ranks are never reordered. */
record LocalStructure(Seat seat) implements Structure {
    private static final Object NOTHING = "nothing";

    @Override
    public int[] members(boolean remote) {
        int first = remote ? seat.peerBase : seat.base;
        return Arrays.stream(seat.venue.members, first, first + (remote ? seat.peers : seat.size()))
                .mapToInt(member -> seat.owner.world().number(member.process()))
                .toArray();
    }

    @Override
    public Neighbours neighbours(boolean sources) {
        return sources ? seat.topology.sources() : seat.topology.destinations();
    }

    @Override
    public void setName(String name) {
        seat.name = name;
    }

    @Override
    public @Nullable Context duplicate() {
        return with(seat.topology, divide("duplicate", NOTHING, 0, 0));
    }

    @Override
    public Forthcoming startDuplicate() {
        Errand errand = new Errand(seat);
        errand.call.proposal = new Proposal("duplicate", NOTHING, 0, 0, NOTHING);
        errand.start(new Folds());
        return new Forthcoming(errand, () -> Objects.requireNonNull(errand.call.made));
    }

    @Override
    public Context createAmong(int[] ranks, int tag) {
        return Bridge.among(seat, ranks, tag);
    }

    @Override
    public @Nullable Context split(int color, int key) {
        return divide("split", NOTHING, color, key);
    }

    @Override
    public @Nullable Context splitShared(int key) {
        return divide("splitShared", NOTHING, 0, key);
    }

    @Override
    public @Nullable Context create(int[] ranks) {
        int position = Group.of(ranks).rankOf(seat.rank()).orElse(-1);
        // Within one group, ranks may pass different parts that have no member in common.
        return divide("create", NOTHING, position < 0 ? NO_COLOR : seat.venue.isInter() ? 0 : ranks[0], position);
    }

    @Override
    public @Nullable Context intercommunicator(int leader, @Nullable Context bridge, int remoteLeader, int tag) {
        Object joint = bridge instanceof Seat via ? Bridge.join(seat, via, remoteLeader, tag) : NOTHING;
        Call call = seat.meeting().call;
        return seat.meeting().confer(new Proposal("intercommunicator", "leader " + leader, 0, 0, joint), () -> {
            Object found = proposalOf(leader).own();
            if (found instanceof Failure failure) {
                throw failure;
            }
            Venue venue = (Venue) found;
            call.made = new Seat(venue, Arrays.asList(venue.members).indexOf(seat.owner), false);
        });
    }

    @Override
    public @Nullable Context merge(boolean high) {
        return seat.meeting().confer(new Proposal("merge", NOTHING, 0, high ? 1 : 0, NOTHING), () -> arrange(false));
    }

    @Override
    public @Nullable Context cartesian(List<Axis> axes, boolean reorder) {
        int cells = axes.stream().mapToInt(Axis::length).reduce(1, Math::multiplyExact);
        return with(Topology.grid(axes), divide("cartesian", axes, seat.rank() < cells ? 0 : NO_COLOR, 0));
    }

    @Override
    public @Nullable Context subGrid(boolean[] kept) {
        List<Axis> axes = seat.topology.axes();
        // The color is the rank of the sub-grid's first cell.
        int color = seat.rank();
        int stride = 1;
        for (int axis = kept.length - 1; axis >= 0; axis--) {
            int length = axes.get(axis).length();
            color -= kept[axis] ? seat.rank() / stride % length * stride : 0;
            stride *= length;
        }
        List<Integer> numbers = IntStream.range(0, kept.length)
                .filter(axis -> kept[axis])
                .boxed()
                .toList();
        return with(
                Topology.grid(numbers.stream().map(axes::get).toList()),
                divide("subGrid", "axes " + numbers, color, 0));
    }

    @Override
    public @Nullable Context graph(GraphTopology topology, boolean reorder) {
        return divide("graph", topology, seat.rank() < topology.nodeCount() ? 0 : NO_COLOR, 0);
    }

    @Override
    public @Nullable Context distributedGraph(Neighbours sources, Neighbours destinations, boolean reorder) {
        return with(new Topology(List.of(), sources, destinations), divide("distributedGraph", "neighbours", 0, 0));
    }

    @Override
    public @Nullable Context distributedGraph(List<Edge> edges, boolean reorder) {
        List<Edge> all = new ArrayList<>();
        Seat made = seat.meeting()
                .confer(new Proposal("distributedGraph", "edges", 0, 0, edges.toArray(Edge[]::new)), () -> {
                    arrange(false);
                    for (int member = 0; member < seat.size(); member++) {
                        Collections.addAll(all, (Edge[]) proposalOf(member).own());
                    }
                });
        return with(
                new Topology(
                        List.of(),
                        ends(all, Edge::destination, Edge::source),
                        ends(all, Edge::source, Edge::destination)),
                made);
    }

    private @Nullable Seat divide(String verb, Object common, int color, int key) {
        return seat.meeting()
                .confer(new Proposal(verb, common, color, key, NOTHING), () -> arrange(seat.venue.isInter()));
    }

    /** On the first member, makes a communicator for each color, and gives every member its seat. */
    private void arrange(boolean inter) {
        if (seat.member != 0) {
            return;
        }
        Venue old = seat.venue;
        Map<Integer, List<Integer>> byColor = IntStream.range(0, old.members.length)
                .boxed()
                .filter(member -> proposalOf(member).color() != NO_COLOR)
                .sorted(Comparator.<Integer, Boolean>comparing(member -> inter && member >= old.boundary)
                        .thenComparingInt(member -> proposalOf(member).key()))
                .collect(Collectors.groupingBy(member -> proposalOf(member).color()));
        for (List<Integer> members : byColor.values()) {
            List<Rank> ranks =
                    members.stream().map(member -> old.members[member]).toList();
            int boundary = (int) members.stream()
                    .filter(member -> !inter || member < old.boundary)
                    .count();
            if (!inter || (boundary > 0 && boundary < ranks.size())) {
                Venue venue = new Venue(old.job, ranks.subList(0, boundary), ranks.subList(boundary, ranks.size()));
                for (int i = 0; i < ranks.size(); i++) {
                    old.calls[members.get(i)].made = new Seat(venue, i, false);
                }
            }
        }
    }

    private Proposal proposalOf(int member) {
        return Objects.requireNonNull(seat.venue.calls[member].proposal);
    }

    /** The far ends of the edges whose near end is this rank. */
    private Neighbours ends(List<Edge> edges, ToIntFunction<Edge> near, ToIntFunction<Edge> far) {
        List<Edge> own = edges.stream()
                .filter(edge -> near.applyAsInt(edge) == seat.rank())
                .toList();
        return Neighbours.weighted(
                own.stream().mapToInt(far).toArray(),
                own.stream().mapToInt(Edge::weight).toArray());
    }

    private static @Nullable Seat with(Topology topology, @Nullable Seat made) {
        if (made != null) {
            made.topology = topology;
        }
        return made;
    }
}
