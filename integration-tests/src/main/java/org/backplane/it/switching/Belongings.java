package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Attribute;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.Topological;
import org.backplane.mpi.UserReduction;

/** One of everything that must outlive a switch. */
final class Belongings implements AutoCloseable {
    private static final int TAG = 3;
    private static final Attribute<String> OWNER = Attribute.named("owner");
    private static final Reduction FIRST = UserReduction.ofInts((earlier, later) -> earlier);

    final List<AnyCommunicator> communicators = new ArrayList<>();

    private final Communicator world;
    private final Communicator reversed;
    private final List<Topological> topologies;
    private final List<List<Integer>> shapes;
    private final int[] matrix = new int[6];
    private final int[] column = new int[3];
    private final int[] first = new int[1];
    private final PersistentRequest[] requests;
    private final RequestSet set;

    Belongings(Mpi mpi) {
        world = mpi.world();
        int rank = world.rank();
        int size = world.size();
        reversed = world.split(0, -rank);
        reversed.setName("reversed");
        reversed.attributes().set(OWNER, "belongings");
        Communicator half = reversed.split(rank % 2);
        Intercommunicator across = half.intercommunicator(0, world, size - 1 - (size + rank) % 2, TAG);
        Cartesian grid = reversed.cartesian(Axis.balanced(size, 2, true));
        int[][] ring = IntStream.range(0, size)
                .mapToObj(node -> new int[] {(node + 1) % size, (node + size - 1) % size})
                .toArray(int[][]::new);
        topologies = List.of(
                grid,
                grid.subGrid(0),
                world.graph(GraphTopology.of(ring)),
                world.distributedGraph(List.of(new Edge(rank, 0, rank + 1))));
        communicators.addAll(topologies);
        communicators.addAll(List.of(
                world,
                mpi.self(),
                mpi.self().duplicate(),
                world.duplicate(),
                world.startDuplicate().communicator(),
                half,
                world.createAmong(half.group(), TAG),
                reversed,
                across,
                across.merge(rank % 2 == 0 ? Intercommunicator.Side.HIGH : Intercommunicator.Side.LOW)));
        shapes = shapes();
        requests = new PersistentRequest[] {
            world.persistent().receive(Span.of(column), (rank + 1) % size, TAG),
            world.persistent()
                    .send(
                            Span.of(matrix).select(Layout.of(ElementType.INT).vector(3, 1, 2)),
                            (rank + size - 1) % size,
                            TAG),
            reversed.persistent().allReduce(Span.of(first), FIRST)
        };
        set = mpi.requests();
    }

    /** Uses everything, with data that depends on the round. */
    void verify(int round) {
        expectEqual(shapes(), shapes);
        expectEqual(reversed.name(), "reversed");
        expectEqual(reversed.attributes().get(OWNER), Optional.of("belongings"));
        runRequests(round);
    }

    void runRequests(int round) {
        Arrays.setAll(matrix, i -> round + i * world.rank());
        first[0] = round + world.rank();
        for (PersistentRequest request : requests) {
            request.start();
            set.add(request);
        }
        set.awaitAll();
        int next = (world.rank() + 1) % world.size();
        expectEqual(column, new int[] {round, round + 2 * next, round + 4 * next});
        expectEqual(first[0], round + world.size() - 1);
    }

    @Override
    public void close() {
        Stream.of(requests).forEach(PersistentRequest::close);
        communicators.forEach(AnyCommunicator::close);
    }

    /** Who really answers, in which order, on each communicator and among each one's neighbours. */
    private List<List<Integer>> shapes() {
        List<List<Integer>> found = new ArrayList<>();
        Span<Integer> own = Span.of(new int[] {world.rank() + 1});
        for (AnyCommunicator communicator : communicators) {
            int[] peers = new int
                    [communicator instanceof Intercommunicator across ? across.remoteSize() : communicator.size()];
            communicator.allGather(own, Span.of(peers));
            found.add(IntStream.of(peers).boxed().toList());
        }
        for (Topological topology : topologies) {
            int[] neighbours = new int[2 * world.size()];
            topology.neighbourAllGather(own, Span.of(neighbours));
            found.add(IntStream.of(neighbours).boxed().toList());
            if (topology instanceof DistributedGraph graph) {
                found.add(IntStream.of(graph.sources().weights()).boxed().toList());
            }
        }
        return found;
    }
}
