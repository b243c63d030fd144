package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.lang.reflect.Proxy;
import java.util.List;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Op;
import org.backplane.mpi.Operations;
import org.backplane.mpi.RankOrder;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;

/** Closed communicators, and wrong arguments to the calls that make and describe them. */
final class BadCommunicatorCases extends Topic {
    BadCommunicatorCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void closedCommunicator() {
        Communicator closed = world.duplicate();
        Operations<Request> async = closed.async();
        closed.close();
        // A library may give the next communicator the same handle.
        try (Communicator successor = world.duplicate()) {
            expectClosed(closed);
            closed("send", () -> async.send(ints(1), next, TAG));
            closed("receive", () -> async.receive(zeros(1), previous, TAG));
            closed("scan", () -> closed.scan(zeros(1), Op.SUM));
            closed("allReduce", () -> closed.allReduce(1.0, Op.SUM));
            closed("split", () -> closed.split(0));
            closed("splitShared", closed::splitShared);
            closed("create", () -> closed.create(world.group()));
            closed("cartesian", () -> closed.cartesian(Axis.bounded(size)));
            closed("graph", () -> closed.graph(Fixture.ring(size)));
            closed("distributedGraph", () -> closed.distributedGraph(List.of()));
            closed("intercommunicator", () -> closed.intercommunicator(0, world, 0, TAG));
            closed("intercommunicator", () -> mpi.self().intercommunicator(0, closed, next, TAG));
            closed.close();
            expectWorking(successor);
        }
    }

    @Case
    void closedTopologies() {
        Cartesian grid = world.cartesian(Axis.bounded(size));
        for (Communicator closed : List.of(grid, world.graph(Fixture.ring(size)), world.distributedGraph(List.of()))) {
            closed.close();
            expectClosed(closed);
        }
        closed("subGrid", () -> grid.subGrid(0));
    }

    @Case
    void closedIntercommunicator() {
        needRanks(2);
        Intercommunicator closed = fixture.across(Group.of(0));
        closed.close();
        expectClosed(closed);
        closed("merge", () -> closed.merge(Intercommunicator.Side.LOW));
        closed("split", () -> closed.split(0, 0));
        closed("create", () -> closed.create(Group.EMPTY));
    }

    @Case
    void wrongColorOrGroup() {
        refused(ErrorClass.ARGUMENT, "split", () -> world.split(-1), "color", -1);
        refused(ErrorClass.GROUP, "create", () -> world.create(Group.of(0, size)), "group", size);
        refused(ErrorClass.GROUP, "create", () -> mpi.self().create(Group.of(rank + 1)), "group", rank + 1);
        for (Intercommunicator across : fixture.intercommunicators()) {
            refused(ErrorClass.ARGUMENT, "split", () -> across.split(-7, 0), "color", -7);
            refused(ErrorClass.GROUP, "create", () -> across.create(across.remoteGroup()), "group");
            expectWorking(across);
        }
        expectWorking(world);
    }

    @Case
    void wrongLeader() {
        Communicator self = mpi.self();
        refused(
                ErrorClass.RANK,
                "intercommunicator",
                () -> world.intercommunicator(size, world, 0, TAG),
                "leader",
                size);
        refused(
                ErrorClass.RANK,
                "intercommunicator",
                () -> self.intercommunicator(0, world, size, TAG),
                "leader",
                size);
        // The two groups must have no member in common.
        refused(ErrorClass.RANK, "intercommunicator", () -> self.intercommunicator(0, world, rank, TAG), "leader");
        if (size > 1) {
            refused(ErrorClass.TAG, "intercommunicator", () -> self.intercommunicator(0, world, next, -1), "tag", -1);
        }
        expectWorking(world);
    }

    @Case
    void topologyThatDoesNotFit() {
        List<Axis> wrapping = List.of(
                Axis.bounded(1 << 16),
                Axis.bounded(1 << 16),
                Axis.bounded(1 << 16),
                Axis.bounded(1 << 16),
                Axis.bounded(size));
        refused(ErrorClass.TOPOLOGY, "cartesian", () -> world.cartesian(Axis.bounded(size + 1)), size + 1);
        refused(
                ErrorClass.TOPOLOGY,
                "cartesian",
                () -> world.cartesian(List.of(Axis.bounded(size + 1)), RankOrder.KEEP),
                size + 1);
        refused(ErrorClass.TOPOLOGY, "cartesian", () -> world.cartesian(wrapping, RankOrder.KEEP), "grid");
        refused(ErrorClass.TOPOLOGY, "graph", () -> world.graph(Fixture.ring(size - 1)), "graph", size - 1);
        refused(
                ErrorClass.TOPOLOGY,
                "graph",
                () -> world.graph(Fixture.ring(size + 1), RankOrder.REORDER),
                "graph",
                size + 1);
        if (size > 1) {
            refused(ErrorClass.TOPOLOGY, "cartesian", () -> world.cartesian(Axis.bounded(size - 1)), size - 1);
        }
        expectWorking(world);
    }

    @Case
    void wrongNeighbours() {
        Neighbours weighted = Neighbours.weighted(new int[] {rank}, new int[] {2});
        refused(
                ErrorClass.TOPOLOGY,
                "distributedGraph",
                () -> world.distributedGraph(Neighbours.of(size), Neighbours.of()),
                "source",
                size);
        refused(
                ErrorClass.TOPOLOGY,
                "distributedGraph",
                () -> world.distributedGraph(Neighbours.of(), Neighbours.of(0, size)),
                "destination",
                size);
        refused(
                ErrorClass.TOPOLOGY,
                "distributedGraph",
                () -> world.distributedGraph(weighted, Neighbours.of(rank)),
                "weight");
        refused(
                ErrorClass.TOPOLOGY,
                "distributedGraph",
                () -> world.distributedGraph(Neighbours.of(rank), Neighbours.of()),
                "both ends");
        refused(
                ErrorClass.TOPOLOGY,
                "distributedGraph",
                () -> world.distributedGraph(List.of(new Edge(0, size))),
                "destination",
                size);
        refused(
                ErrorClass.TOPOLOGY,
                "distributedGraph",
                () -> world.distributedGraph(List.of(new Edge(size, 0))),
                "source",
                size);
        expectWorking(world);
    }

    @Case
    void wrongQuestionsToAGrid() {
        try (Cartesian grid = world.cartesian(Axis.bounded(size), Axis.periodic(1))) {
            refused(ErrorClass.RANK, "coordinates", () -> grid.coordinates(size), "rank", size);
            refused(ErrorClass.RANK, "coordinates", () -> grid.coordinates(-1), "rank", -1);
            refused(ErrorClass.TOPOLOGY, "rankAt", () -> grid.rankAt(size, 0), "coordinate", size);
            refused(ErrorClass.TOPOLOGY, "rankAt", () -> grid.rankAt(-1, 0), "coordinate", -1);
            refused(ErrorClass.TOPOLOGY, "rankAt", () -> grid.rankAt(0), "coordinate");
            refused(ErrorClass.TOPOLOGY, "shift", () -> grid.shift(2, 1), "axis", 2);
            refused(ErrorClass.TOPOLOGY, "shift", () -> grid.shift(-1, 1), "axis", -1);
            refused(ErrorClass.TOPOLOGY, "subGrid", () -> grid.subGrid(2), "axis", 2);
            refused(ErrorClass.TOPOLOGY, "subGrid", () -> grid.subGrid(1, 1), "axis", 1);
            expectWorking(grid);
        }
    }

    @Case
    void wrongNameOrStatus() {
        try (Communicator named = world.duplicate()) {
            named.setName("kept");
            for (String bad : List.of("x".repeat(64), "é".repeat(32), "a\0b")) {
                refused(ErrorClass.ARGUMENT, "setName", () -> named.setName(bad), "name");
            }
            expectEqual(named.name(), "kept");
            for (int bad : new int[] {0, 256, -1}) {
                refused(ErrorClass.ARGUMENT, "abort", () -> named.abort(bad), "status", bad);
            }
            expectWorking(named);
        }
    }

    @Case
    void foreignRequest() {
        Request foreign = (Request) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Request.class}, (proxy, method, args) -> "an imitation");
        RequestSet set = mpi.requests();
        refused(ErrorClass.REQUEST, "add", () -> set.add(foreign), "request");
        expect(set.isEmpty(), "the set is still empty");
    }

    private void expectClosed(AnyCommunicator closed) {
        Span<Integer> send = zeros(size * size);
        Span<Integer> receive = zeros(size * size * size);
        closed("send", () -> closed.send(send, 0, TAG));
        closed("send", () -> closed.send(send, 0, TAG, SendMode.BUFFERED));
        closed("receive", () -> closed.receive(receive, 0, TAG));
        closed("sendReceive", () -> closed.sendReceive(send, 0, TAG, receive, 0, TAG));
        closed("probe", () -> closed.probe(ElementType.INT, 0, TAG));
        closed("tryProbe", () -> closed.tryProbe(ElementType.INT, 0, TAG));
        closed("barrier", closed::barrier);
        closed("broadcast", () -> closed.broadcast(receive, 0));
        closed("gather", () -> closed.gather(send, receive, 0));
        closed("scatter", () -> closed.scatter(receive, send, 0));
        closed("reduce", () -> closed.reduce(send, receive, Op.SUM, 0));
        closed("allReduce", () -> closed.allReduce(send, receive, Op.SUM));
        closed("allGather", () -> closed.allGather(zeros(0), zeros(0)));
        closed("allToAll", () -> closed.allToAll(zeros(0), zeros(0)));
        closed("reduceScatter", () -> closed.reduceScatter(zeros(0), zeros(0), Op.SUM));
        closed("duplicate", closed::duplicate);
    }

    private void closed(String operation, Runnable call) {
        refused(ErrorClass.COMMUNICATOR, operation, call, "closed");
    }
}
