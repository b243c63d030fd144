package org.backplane.benchmarks.wide;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.benchmarks.Scorecard;
import org.backplane.benchmarks.Table;
import org.backplane.benchmarks.job.Timing;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;

/** Times work of some size and of ten times that. The cost of one item should stay as it is. */
record Growth(Communicator world, Allocator allocator) {
    private static final int ROUNDS = 31;

    String measure() {
        List<Row> rows = new ArrayList<>();
        Span<Double> room = allocator.allocate(ElementType.DOUBLE, 10_000).span();
        Span<Double> array = Span.of(new double[10_000]);
        rows.add(time("Pending receives, `awaitAll`", 1000, n -> pending(room, n, all -> set(all).awaitAll())));
        rows.add(time("The same, into an array", 1000, n -> pending(array, n, all -> set(all).awaitAll())));
        rows.add(time("The same, `awaitAny`", 1000, n -> pending(room, n, Growth::any)));
        rows.add(time("The same, `awaitSome`", 1000, n -> pending(room, n, Growth::some)));
        rows.add(time("The same, each awaited", 1000, n -> pending(room, n, all -> all.forEach(Request::await))));
        rows.add(time("The same, as futures", 1000, n -> pending(room, n, Growth::futures)));
        rows.add(time("Persistent requests, made, run and closed", 1000, n -> persistent(room, n)));
        rows.add(time("Pending all-reduces", 100, n -> collectives(room, n)));
        rows.add(time("Communicators, made, used and closed", 100, this::communicators));
        rows.add(time("Layouts, each used once", 100, n -> layouts(room, n)));
        rows.add(time("Threads, 100 exchanges each", 4, this::threads));
        Table<Row> table = new Table<>(rows);
        table.column("Work", Row::name);
        table.column("Items", row -> row.items() + " and " + 10 * row.items());
        table.column("One of few", row -> Scorecard.duration(row.few()));
        table.column("One of many", row -> Scorecard.duration(row.many()));
        table.column("Ratio", row -> String.format(Locale.ROOT, "%.2f", row.many() / row.few()));
        return table.toString();
    }

    private Row time(String name, int items, IntConsumer work) {
        double[][] times = new double[2][ROUNDS];
        // The rounds before 0 warm up.
        for (int round = -ROUNDS; round < ROUNDS; round++) {
            for (int size = 0; size < 2; size++) {
                int count = size == 0 ? items : 10 * items;
                world.barrier();
                long start = System.nanoTime();
                work.accept(count);
                times[size][Math.max(round, 0)] = world.allReduce((double) (System.nanoTime() - start) / count, Op.MAX);
            }
        }
        return new Row(name, items, Timing.median(times[0]), Timing.median(times[1]));
    }

    /** Rank 0 posts all its receives before rank 1 sends. */
    private void pending(Span<Double> room, int count, Consumer<List<Request>> wait) {
        List<Request> all = new ArrayList<>();
        for (int i = 0; world.rank() == 0 && i < count; i++) {
            all.add(world.async().receive(room.slice(i, 1), 1, 0));
        }
        world.barrier();
        for (int i = 0; world.rank() == 1 && i < count; i++) {
            world.send(room.slice(i, 1), 0, 0);
        }
        if (world.rank() == 0) {
            wait.accept(all);
        }
    }

    private static RequestSet set(List<Request> all) {
        return all.get(0).mpi().requests(all.toArray(Request[]::new));
    }

    private static void any(List<Request> all) {
        RequestSet set = set(all);
        while (!set.isEmpty()) {
            set.awaitAny();
        }
    }

    private static void some(List<Request> all) {
        RequestSet set = set(all);
        while (!set.isEmpty()) {
            set.awaitSome();
        }
    }

    private static void futures(List<Request> all) {
        all.stream().map(Request::toFuture).toList().forEach(CompletableFuture::join);
    }

    private void persistent(Span<Double> room, int count) {
        List<PersistentRequest> all = IntStream.range(0, count)
                .mapToObj(i -> world.rank() == 0
                        ? world.persistent().receive(room.slice(i, 1), 1, 0)
                        : world.persistent().send(room.slice(i, 1), 0, 0))
                .toList();
        if (world.rank() == 1) {
            world.barrier();
        }
        all.forEach(PersistentRequest::start);
        if (world.rank() == 0) {
            world.barrier();
        }
        all.forEach(Request::await);
        all.forEach(PersistentRequest::close);
    }

    private void collectives(Span<Double> room, int count) {
        set(IntStream.range(0, count)
                        .mapToObj(i -> world.async().allReduce(room.slice(i, 1), Op.MAX))
                        .toList())
                .awaitAll();
    }

    private void communicators(int count) {
        List<Communicator> all = Stream.generate(world::duplicate).limit(count).toList();
        all.forEach(Communicator::barrier);
        all.forEach(Communicator::close);
    }

    private void layouts(Span<Double> room, int count) {
        for (int i = 0; i < count; i++) {
            world.broadcast(room.select(Layout.of(ElementType.DOUBLE).vector(4, 1, 2 + i)), 0);
        }
    }

    private void threads(int count) {
        IntStream.range(0, count)
                .mapToObj(tag -> CompletableFuture.runAsync(() -> exchanges(tag), work -> new Thread(work).start()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    private void exchanges(int tag) {
        Span<Double> out = Span.of(new double[1]);
        Span<Double> in = Span.of(new double[1]);
        for (int i = 0; i < 100; i++) {
            Request arrival = world.async().receive(in, 1 - world.rank(), tag);
            world.send(out, 1 - world.rank(), tag);
            arrival.await();
        }
    }

    private record Row(String name, int items, double few, double many) {}
}
