package org.backplane.it.docs;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Complex;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Message;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Program;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Shift;
import org.backplane.mpi.Status;
import org.backplane.mpi.UserReduction;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The fragments in docs/mpi.md. The last rank prints what each has produced. */
@Component(property = Program.NAME + "=tour")
public final class Tour implements Program {
    private static final int TAG = 0;
    private static final int LATER_TAG = 1;

    @Reference
    private Mpi mpi;

    @Reference
    private Allocator allocator;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        String results = String.join(
                "\n",
                "first " + data(world),
                ring(world),
                collectives(world),
                "row " + grid(world),
                overlapped(world),
                repeated(world),
                matched(world),
                future(world),
                reduced(world),
                neighbours(world));
        if (world.rank() == world.size() - 1) {
            System.out.println(results);
        }
        if (world.rank() == 0) {
            collect(world);
            mistake(world);
        } else {
            world.send(Span.of(new int[] {10 * world.rank()}), 0, TAG);
        }
    }

    private double data(Communicator world) {
        double[] field = new double[1000];
        Span<Double> all = Span.of(field);
        Span<Double> lastRow = all.slice(900, 100);

        try (Allocation<Double> large = allocator.allocate(ElementType.DOUBLE, 1_000_000)) {
            lastRow.copyTo(large.span());
            DoubleBuffer view = large.buffer(0, 100).asDoubleBuffer();
            view.put(0, 1.5);
            world.broadcast(large.span(), 0);
            return large.span().get(0);
        }
    }

    private static String ring(Communicator world) {
        int next = (world.rank() + 1) % world.size();
        int[] token = {world.rank()};
        int[] arrived = new int[10];

        Request receive = world.async().receive(Span.of(arrived), Mpi.ANY_SOURCE, TAG);
        world.send(Span.of(token), next, TAG);
        Status status = receive.await();
        return "token " + arrived[0] + " from " + status.source() + " count " + status.count();
    }

    private void collect(Communicator world) {
        int[] results = new int[world.size()];
        RequestSet pending = mpi.requests();
        for (int worker = 1; worker < world.size(); worker++) {
            pending.add(world.async().receive(Span.of(results).slice(worker, 1), worker, TAG));
        }
        while (!pending.isEmpty()) {
            int worker = pending.awaitAny().status().source();
            System.out.println("rank " + worker + " says " + results[worker]);
        }
    }

    private static String collectives(Communicator world) {
        Blocks shares = Blocks.balanced(10, world.size());
        double[] whole = world.rank() == 0 ? new double[] {3, 1, 4, 1, 5, 9, 2, 6, 5, 3} : new double[0];
        double[] mine = new double[(int) shares.count(world.rank())];

        world.scatter(Span.of(whole), shares, Span.of(mine), 0);
        double sum = world.allReduce(Arrays.stream(mine).sum(), Op.SUM);

        Span<Indexed<Double>> largest = Span.allocate(Indexed.DOUBLE, 1);
        largest.set(0, new Indexed<>(Arrays.stream(mine).max().orElse(0), world.rank()));
        world.allReduce(largest, Op.MAX_LOCATION);
        return "sum " + sum + " largest " + largest.get(0);
    }

    private static int grid(Communicator world) {
        try (Cartesian grid = world.cartesian(Axis.balanced(world.size(), 2, true));
                Cartesian row = grid.subGrid(1)) {
            Shift east = grid.shift(1, 1);
            int[] fromWest = {grid.rank()};
            grid.sendReceive(Span.of(fromWest), east.destination(), TAG, east.source(), TAG);
            return row.allReduce(fromWest[0], Op.SUM);
        }
    }

    private static String overlapped(Communicator world) {
        double[] residual = {world.rank()};
        Request reducing = world.async().allReduce(Span.of(residual), Op.MAX);
        // Other work goes here.
        reducing.await();
        return "residual " + residual[0];
    }

    private static String repeated(Communicator world) {
        long[] total = {1};
        try (PersistentRequest summing = world.persistent().allReduce(Span.of(total), Op.SUM)) {
            for (int step = 0; step < 3; step++) {
                summing.start();
                summing.await();
            }
        }
        return "total " + total[0];
    }

    private static String matched(Communicator world) {
        world.send(Span.of(new int[world.rank()]), (world.rank() + 1) % world.size(), LATER_TAG, SendMode.BUFFERED);
        return "matched " + receiveAny(world, LATER_TAG).length;
    }

    private static int[] receiveAny(Communicator world, int tag) {
        try (Message message = world.match(ElementType.INT, Mpi.ANY_SOURCE, tag)) {
            int[] values = new int[(int) message.status().count()];
            message.receive(Span.of(values));
            return values;
        }
    }

    private static String future(Communicator world) {
        int[] setting = {world.rank() + 42};
        CompletableFuture<Integer> known =
                world.async().broadcast(Span.of(setting), 0).toFuture().thenApply(status -> setting[0]);
        return "setting " + known.join();
    }

    private static String reduced(Communicator world) {
        Reduction hypotenuse = UserReduction.ofDoubles(Math::hypot).commutative();
        double norm = world.allReduce(1.5, hypotenuse);

        double[] parts = {1, world.rank()};
        world.allReduce(Span.of(parts).as(Complex.DOUBLE), Op.SUM);
        return "norm " + Math.round(norm) + " complex " + Arrays.toString(parts);
    }

    private static String neighbours(Communicator world) {
        try (Cartesian ring = world.cartesian(List.of(Axis.periodic(world.size())))) {
            int[] behindAndAhead = new int[2];
            ring.neighbourAllGather(Span.of(new int[] {ring.rank()}), Span.of(behindAndAhead));
            return "neighbours " + Arrays.toString(behindAndAhead);
        }
    }

    private static void mistake(Communicator world) {
        try {
            world.send(Span.of(new int[1]), 7, TAG);
        } catch (MpiException e) {
            System.out.println(e.getMessage());
        }
    }
}
