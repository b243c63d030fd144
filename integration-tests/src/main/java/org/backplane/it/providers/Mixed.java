package org.backplane.it.providers;

import static org.backplane.conformance.Expectations.expectEqual;

import java.util.List;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.backplane.mpi.Status;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** One rank of two, of which the other is {@code mixed.c}. The two make the same calls in the same order. */
@Component(property = Program.NAME + "=mixed")
public final class Mixed implements Program {
    private static final int LARGE = 1 << 21;

    @Reference(target = "(mpi.features=native)")
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        for (int count : new int[] {0, 1, 1000, 20_000, LARGE}) {
            messages(world, count);
            collectives(world, count);
        }
        int me = world.rank();
        Span<Indexed<Double>> best = Span.allocate(Indexed.DOUBLE, 1);
        best.set(0, new Indexed<>(me + 0.5, 10 + me));
        world.allReduce(best, Op.MAX_LOCATION);
        expectEqual(best.get(0), new Indexed<>(1.5, 11));
        try (Communicator reversed = world.split(0, -me);
                Cartesian ring = reversed.cartesian(Axis.periodic(2))) {
            long[] ranks = new long[2];
            ring.allGather(Span.of(new long[] {me}), Span.of(ranks));
            expectEqual(ranks, new long[] {1, 0});
        }
        System.out.println("Java is rank " + me);
    }

    private static void messages(Communicator world, int count) {
        int peer = 1 - world.rank();
        double[] in = new double[count];
        world.send(Span.of(values(world.rank(), count)), peer, 1);
        Status status = new Status(peer, 2, count, false);
        expectEqual(world.probe(ElementType.DOUBLE, Mpi.ANY_SOURCE, Mpi.ANY_TAG), status);
        expectEqual(world.receive(Span.of(in), peer, 2), status);
        expectEqual(in, values(peer, count));
        double[] swapped = values(world.rank(), count);
        world.sendReceive(Span.of(swapped), peer, 3, peer, 3);
        expectEqual(swapped, in);
    }

    private static void collectives(Communicator world, int count) {
        for (int root = 0; root < 2; root++) {
            double[] data = values(world.rank(), count);
            world.broadcast(Span.of(data), root);
            expectEqual(data, values(root, count));
        }
        double[] sums = values(world.rank(), count);
        world.allReduce(Span.of(sums), Op.SUM);
        expectEqual(sums, IntStream.range(0, count).mapToDouble(i -> 3.0 * i).toArray());
    }

    private static double[] values(int rank, int count) {
        return IntStream.range(0, count).mapToDouble(i -> (rank + 1.0) * i).toArray();
    }
}
