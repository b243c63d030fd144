package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expectEqual;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.Status;
import org.jspecify.annotations.Nullable;

/**
 * One random step that moves data within a team. Every process runs it on the model, and the team's members also make
 * the real calls.
 *
 * @param real the team's communicator, or null in a process outside the team
 */
record RandomTraffic(
        Random random, Simulation.Slices slices, @Nullable Communicator real) {
    /** Runs a step and returns its name. */
    String run() {
        List<Step> steps = List.of(
                new Step("broadcast", this::broadcast),
                new Step("gather", this::gather),
                new Step("scatter", this::scatter),
                new Step("allGather", this::allGather),
                new Step("allToAll", this::allToAll),
                new Step("reduction", this::reduction),
                new Step("reduction", this::reduction),
                new Step("wildcards", this::wildcards),
                new Step("wildcards", this::wildcards));
        Step step = steps.get(random.nextInt(steps.size()));
        step.body.run();
        return step.name + " of " + slices.count + " in " + slices.team;
    }

    private void broadcast() {
        int root = random.nextInt(size());
        call(on -> on.broadcast(on.rank() == root ? slices.input(0, 1) : slices.output(0, 1), root));
        ranks().filter(rank -> rank != root).forEach(rank -> slices.copy(root, 0, rank, 0));
    }

    /** Each rank gives up to two blocks, which the root lays out backwards. */
    private void gather() {
        int root = random.nextInt(size());
        int[] given = random.ints(size(), 0, 3).toArray();
        IntUnaryOperator place = rank -> 2 * (size() - 1 - rank);
        Blocks blocks = Blocks.at(
                ranks().map(rank -> given[rank] * slices.count).toArray(),
                ranks().map(rank -> place.applyAsInt(rank) * slices.count).toArray());
        call(on -> on.gather(slices.input(0, given[on.rank()]), slices.output(0, 2 * size()), blocks, root));
        each(rank -> IntStream.range(0, given[rank])
                .forEach(block -> slices.copy(rank, block, root, place.applyAsInt(rank) + block)));
    }

    private void scatter() {
        int root = random.nextInt(size());
        call(on -> on.scatter(slices.input(0, size()), slices.output(0, 1), root));
        each(rank -> slices.copy(root, rank, rank, 0));
    }

    private void allGather() {
        call(on -> on.allGather(slices.input(0, 1), slices.output(0, size())));
        each(source -> each(target -> slices.copy(source, 0, target, source)));
    }

    private void allToAll() {
        call(on -> on.allToAll(slices.input(0, size()), slices.output(0, size())));
        each(source -> each(target -> slices.copy(source, target, target, source)));
    }

    private void reduction() {
        int choice = random.nextInt(3);
        Op op = List.of(Op.SUM, Op.MAX, Op.BITWISE_XOR).get(choice);
        LongBinaryOperator model = List.<LongBinaryOperator>of(Long::sum, Math::max, (a, b) -> a ^ b)
                .get(choice);
        int root = random.nextInt(size());
        switch (random.nextInt(5)) {
            case 0 -> {
                call(on -> on.reduce(slices.input(0, 1), slices.output(0, 1), op, root));
                fold(size(), 0, root, model);
            }
            case 1 -> {
                call(on -> on.allReduce(slices.input(0, 1), slices.output(0, 1), op));
                each(rank -> fold(size(), 0, rank, model));
            }
            case 2 -> {
                call(on -> on.reduceScatter(slices.input(0, size()), slices.output(0, 1), op));
                each(rank -> fold(size(), rank, rank, model));
            }
            case 3 -> {
                call(on -> on.scan(slices.input(0, 1), slices.output(0, 1), op));
                each(rank -> fold(rank + 1, 0, rank, model));
            }
            default -> {
                call(on -> on.exclusiveScan(slices.input(0, 1), slices.output(0, 1), op));
                each(rank -> fold(rank, 0, rank, model));
            }
        }
    }

    /** Combines one block of each of the first ranks, in a target's output. */
    private void fold(int ranks, int block, int target, LongBinaryOperator op) {
        for (int source = 0; source < ranks; source++) {
            slices.combine(source, block, target, 0, source == 0 ? (old, value) -> value : op);
        }
    }

    /**
     * Each rank sends up to two messages to each rank. The receiver takes them from anyone, and files each by its
     * sender and its turn, so a message that overtakes another lands in the wrong place.
     */
    private void wildcards() {
        int[][] messages =
                ranks().mapToObj(source -> random.ints(size(), 0, 3).toArray()).toArray(int[][]::new);
        call(on -> {
            RequestSet sends = on.mpi().requests();
            each(target -> IntStream.range(0, messages[on.rank()][target])
                    .forEach(turn -> sends.add(on.async().send(slices.input(2 * target + turn, 1), target, 9 - turn))));
            int[] turns = new int[size()];
            Span<Object> room =
                    Span.allocate(ElementType.LONG, slices.count + 3).as(Element.LONG.type());
            for (int left = Arrays.stream(messages)
                            .mapToInt(row -> row[on.rank()])
                            .sum();
                    left > 0;
                    left--) {
                Status status = left % 2 == 0
                        ? on.receive(room, Mpi.ANY_SOURCE, Mpi.ANY_TAG)
                        : on.async().receive(room, Mpi.ANY_SOURCE, Mpi.ANY_TAG).await();
                int turn = turns[status.source()]++;
                expectEqual(status, Topic.received(status.source(), 9 - turn, slices.count));
                room.slice(0, slices.count).copyTo(slices.output(2 * status.source() + turn, 1));
            }
            sends.awaitAll();
            // A wildcard must not catch a message of the next step.
            on.barrier();
        });
        each(source -> each(target -> IntStream.range(0, messages[source][target])
                .forEach(turn -> slices.copy(source, 2 * target + turn, target, 2 * source + turn))));
    }

    private void call(Consumer<Communicator> calls) {
        if (real != null) {
            calls.accept(real);
        }
    }

    private void each(IntConsumer action) {
        ranks().forEach(action);
    }

    private IntStream ranks() {
        return IntStream.range(0, size());
    }

    private int size() {
        return slices.team.size();
    }

    private record Step(String name, Runnable body) {}
}
