package org.backplane.conformance.mpi;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Allocator;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Edge;
import org.backplane.mpi.GraphTopology;
import org.backplane.mpi.Group;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.jspecify.annotations.Nullable;

/** The services under test, and communicators of every kind, which are made once because that can be slow. */
final class Fixture implements AutoCloseable {
    final Mpi mpi;
    final Allocator allocator;

    /** The kinds of span that trials are dealt, and where their allocations lie. */
    final List<Storage> dealt;

    final Allocator dealtAllocator;

    private final List<Communicator> communicators = new ArrayList<>();
    private final List<Intercommunicator> intercommunicators = new ArrayList<>();

    Fixture(Mpi mpi, Allocator allocator, @Nullable Gpu gpu) {
        this.mpi = mpi;
        this.allocator = allocator;
        this.dealt = gpu == null
                ? List.of(Storage.values())
                : List.of(Storage.ALLOCATION, Storage.ALLOCATION, Storage.MISALIGNED_ALLOCATION, Storage.ARRAY);
        this.dealtAllocator = gpu == null ? allocator : new DeviceAllocator(gpu.current());
    }

    /** Kinds that are not dealt stay on the host, since no buffer views a device's memory. */
    Allocator allocatorFor(Storage storage) {
        return dealt.contains(storage) ? dealtAllocator : allocator;
    }

    /** Communicators with various sizes, orders and topologies. Collective. */
    List<Communicator> communicators() {
        if (communicators.isEmpty()) {
            Communicator world = mpi.world();
            add("world", world);
            add("self", mpi.self());
            add("duplicate", world.duplicate());
            add("reversed", world.split(0, -world.rank()));
            add("odd or even", world.split(world.rank() % 2));
            add("grid", world.cartesian(Axis.balanced(world.size(), 2, true)));
            add("graph", world.graph(ring(world.size())));
            add("distributed graph", world.distributedGraph(List.of(new Edge(world.rank(), 0))));
        }
        return communicators;
    }

    /** Inter-communicators with even and uneven sides; none in a job of one rank. Collective. */
    List<Intercommunicator> intercommunicators() {
        Group all = mpi.world().group();
        if (intercommunicators.isEmpty() && all.size() > 1) {
            intercommunicators.add(across(all.includeRanges(new Group.Range(0, all.size() - 1, 2))));
            intercommunicators.add(across(all.includeRanges(new Group.Range(all.size() - 1, 1, -1))));
            intercommunicators.get(0).setName("odd and even");
            intercommunicators.get(1).setName("first and rest");
        }
        return intercommunicators;
    }

    /** Joins some of the world's ranks to the rest. Each side's last rank leads. Collective. */
    Intercommunicator across(Group some) {
        Communicator world = mpi.world();
        Group rest = world.group().difference(some);
        boolean among = some.rankOf(world.rank()).isPresent();
        Group remote = among ? rest : some;
        try (Communicator side = world.create(among ? some : rest).orElseThrow()) {
            return side.intercommunicator(side.size() - 1, world, remote.process(remote.size() - 1), 77);
        }
    }

    /** The graph in which each node's neighbours are the next and the previous. */
    static GraphTopology ring(int nodes) {
        return GraphTopology.of(IntStream.range(0, nodes)
                .mapToObj(node -> new int[] {(node + 1) % nodes, (node + nodes - 1) % nodes})
                .toArray(int[][]::new));
    }

    @Override
    public void close() {
        communicators.forEach(Communicator::close);
        intercommunicators.forEach(Intercommunicator::close);
    }

    private void add(String name, Communicator communicator) {
        if (communicator.name().isEmpty()) {
            communicator.setName(name);
        }
        communicators.add(communicator);
    }
}
