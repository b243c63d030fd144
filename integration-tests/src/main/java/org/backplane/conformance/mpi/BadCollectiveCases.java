package org.backplane.conformance.mpi;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.backplane.conformance.Case;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Reduction;

/** Wrong arguments to collectives. What only a root can see is tried on a communicator of one rank. */
final class BadCollectiveCases extends Topic {
    private final Communicator self = mpi.self();
    private final Blocks ones = Blocks.balanced(size, size);

    BadCollectiveCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void wrongRoot() {
        for (int bad : new int[] {size, -1, Mpi.ROOT, Mpi.NO_RANK, Mpi.ANY_SOURCE}) {
            Object[] words = {"root", bad < -100 ? "" : bad};
            refused(ErrorClass.ROOT, "broadcast", () -> world.broadcast(zeros(1), bad), words);
            refused(ErrorClass.ROOT, "broadcast", () -> world.broadcast(1.0, bad), words);
            refused(ErrorClass.ROOT, "gather", () -> world.gather(zeros(1), zeros(size), bad), words);
            refused(ErrorClass.ROOT, "gather", () -> world.gather(zeros(1), zeros(size), ones, bad), words);
            refused(ErrorClass.ROOT, "gather", () -> world.gather(zeros(size), bad), words);
            refused(ErrorClass.ROOT, "gather", () -> world.gather(zeros(size), ones, bad), words);
            refused(ErrorClass.ROOT, "scatter", () -> world.scatter(zeros(size), zeros(1), bad), words);
            refused(ErrorClass.ROOT, "scatter", () -> world.scatter(zeros(size), ones, zeros(1), bad), words);
            refused(ErrorClass.ROOT, "scatter", () -> world.scatter(zeros(size), bad), words);
            refused(ErrorClass.ROOT, "scatter", () -> world.scatter(zeros(size), ones, bad), words);
            refused(ErrorClass.ROOT, "reduce", () -> world.reduce(zeros(1), zeros(1), Op.SUM, bad), words);
            refused(ErrorClass.ROOT, "reduce", () -> world.reduce(zeros(1), Op.SUM, bad), words);
            refused(ErrorClass.ROOT, "reduce", () -> world.reduce(1, Op.SUM, bad), words);
        }
        expectWorking(world);
    }

    @Case
    void shortResult() {
        forEachTwoSpanCall(
                (name, call) -> refused(ErrorClass.COUNT, name, () -> call.accept(zeros(2), zeros(1)), "receive"));
        refused(ErrorClass.COUNT, "scatter", () -> self.scatter(zeros(1), zeros(2), 0), "send");
        refused(ErrorClass.COUNT, "allGather", () -> world.allGather(zeros(2), zeros(2 * size - 1)), "receive");
        refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(zeros(2 * size), zeros(2 * size - 1)), "receive");
        expectWorking(world);
    }

    @Case
    void readOnlyResult() {
        forEachTwoSpanCall((name, call) -> refused(
                ErrorClass.BUFFER, name, () -> call.accept(zeros(2), zeros(2).asReadOnly()), "receive", "read-only"));
        Span<Integer> data = zeros(size).asReadOnly();
        refused(ErrorClass.BUFFER, "allGather", () -> world.allGather(data), "data", "read-only");
        refused(ErrorClass.BUFFER, "allToAll", () -> world.allToAll(data, ones), "data", "read-only");
        refused(ErrorClass.BUFFER, "allReduce", () -> world.allReduce(data, Op.SUM), "data", "read-only");
        refused(ErrorClass.BUFFER, "reduceScatter", () -> world.reduceScatter(data, Op.SUM), "data", "read-only");
        refused(ErrorClass.BUFFER, "scan", () -> world.scan(data, Op.SUM), "data", "read-only");
        if (rank != 0) {
            refused(ErrorClass.BUFFER, "broadcast", () -> world.broadcast(data, 0), "data", "read-only");
            refused(ErrorClass.BUFFER, "scatter", () -> world.scatter(data, 0), "data", "read-only");
        }
        expectWorking(world);
    }

    @Case
    void closedMemory() {
        Allocation<Integer> allocation = fixture.allocator.allocate(ElementType.INT, 2);
        Span<Integer> stale = allocation.span();
        allocation.close();
        forEachTwoSpanCall((name, call) -> {
            refused(ErrorClass.BUFFER, name, () -> call.accept(stale, zeros(2)), "send", "closed");
            refused(ErrorClass.BUFFER, name, () -> call.accept(zeros(2), stale), "receive", "closed");
        });
        refused(ErrorClass.BUFFER, "broadcast", () -> world.broadcast(stale, 0), "data", "closed");
        expectWorking(world);
    }

    @Case
    void overlappingSpans() {
        Span<Integer> both = zeros(3);
        forEachTwoSpanCall((name, call) ->
                refused(ErrorClass.BUFFER, name, () -> call.accept(both.slice(0, 2), both.slice(1, 2)), "overlap"));
        expectWorking(self);
    }

    @Case
    @SuppressWarnings("unchecked")
    void typesThatDifferBehindACast() {
        Span<Integer> shorts = (Span<Integer>) (Span<?>) Span.of(new short[2]);
        forEachTwoSpanCall(
                (name, call) -> refused(ErrorClass.TYPE, name, () -> call.accept(zeros(2), shorts), "int", "short"));
        expectWorking(self);
    }

    @Case
    void missingArgumentOnTheRoot() {
        refused(ErrorClass.BUFFER, "gather", () -> self.gather(zeros(1), (Span<Integer>) null, 0), "receive", "null");
        refused(ErrorClass.BUFFER, "scatter", () -> self.scatter(null, zeros(1), 0), "send", "null");
        refused(ErrorClass.BUFFER, "reduce", () -> self.reduce(null, zeros(1), Op.SUM, 0), "send", "null");
        refused(ErrorClass.COUNT, "gather", () -> self.gather(zeros(1), zeros(1), null, 0), "blocks", "null");
        expectWorking(self);
    }

    @Case
    void spanThatDoesNotDivideEvenly() {
        needRanks(2);
        Span<Integer> odd = zeros(size + 1);
        refused(ErrorClass.COUNT, "allGather", () -> world.allGather(odd), "data", size + 1);
        refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(odd), "data", size + 1);
        refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(odd, zeros(size + 1)), "send", size + 1);
        refused(ErrorClass.COUNT, "reduceScatter", () -> world.reduceScatter(odd, Op.SUM), "data", size + 1);
        refused(ErrorClass.COUNT, "reduceScatter", () -> world.reduceScatter(odd, zeros(2), Op.SUM), "send", size + 1);
        refused(ErrorClass.COUNT, "gather", () -> world.gather(odd, rank), "data", size + 1);
        refused(ErrorClass.COUNT, "scatter", () -> world.scatter(odd, rank), "data", size + 1);
        expectWorking(world);
    }

    @Case
    void blocksThatDoNotFit() {
        Blocks beyond = Blocks.at(
                IntStream.range(0, size).map(peer -> 1).toArray(),
                IntStream.rangeClosed(1, size).toArray());
        for (Blocks bad : List.of(Blocks.balanced(size, size + 1), Blocks.balanced(2L * size, size), beyond)) {
            // A rank that names itself as the root is refused before it could meet the others.
            refused(ErrorClass.COUNT, "gather", () -> world.gather(zeros(1), zeros(size), bad, rank), "block");
            refused(ErrorClass.COUNT, "scatter", () -> world.scatter(zeros(size), bad, zeros(1), rank), "block");
            refused(ErrorClass.COUNT, "allGather", () -> world.allGather(zeros(1), zeros(size), bad), "block");
            refused(ErrorClass.COUNT, "allGather", () -> world.allGather(zeros(size), bad), "block");
            refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(zeros(size), bad, zeros(size), ones), "block");
            refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(zeros(size), ones, zeros(size), bad), "block");
            refused(ErrorClass.COUNT, "reduceScatter", () -> world.reduceScatter(zeros(size), bad, Op.SUM), "block");
        }
        refused(
                ErrorClass.COUNT,
                "reduceScatter",
                () -> world.reduceScatter(zeros(size + 1), beyond, zeros(1), Op.SUM),
                "block");
        expectWorking(world);
    }

    @Case
    void ownDataThatDoesNotFillItsBlock() {
        refused(ErrorClass.COUNT, "allGather", () -> world.allGather(zeros(2), zeros(size), ones), "send");
        refused(ErrorClass.COUNT, "gather", () -> world.gather(zeros(2), zeros(size), ones, rank), "send");
        refused(ErrorClass.COUNT, "scatter", () -> world.scatter(zeros(size), ones, zeros(2), rank), "receive");
        expectWorking(world);
    }

    @Case
    void receivingBlocksThatOverlap() {
        needRanks(2);
        Blocks piled = Blocks.at(IntStream.range(0, size).map(peer -> 1).toArray(), new int[size]);
        refused(ErrorClass.COUNT, "gather", () -> world.gather(zeros(1), zeros(size), piled, rank), "overlap");
        refused(ErrorClass.COUNT, "allGather", () -> world.allGather(zeros(size), piled), "overlap");
        refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(zeros(size), ones, zeros(size), piled), "overlap");
        expectWorking(world);
    }

    @Case
    void unsuitableReduction() {
        refused(ErrorClass.OP, "allReduce", () -> world.allReduce(zeros(1), new Reduction() {}));
        refused(ErrorClass.OP, "allReduce", () -> world.allReduce(true, Op.SUM), "SUM", "boolean");
        refused(ErrorClass.OP, "reduce", () -> world.reduce(1.0, Op.BITWISE_OR, 0), "BITWISE_OR", "double");
        refused(ErrorClass.OP, "scan", () -> world.scan(1f, Op.AND), "AND", "float");
        refused(
                ErrorClass.OP,
                "exclusiveScan",
                () -> world.exclusiveScan(1L, Op.MIN_LOCATION, 0L),
                "MIN_LOCATION",
                "long");
        refused(
                ErrorClass.OP,
                "reduceScatter",
                () -> world.reduceScatter(zeros(size), Op.MAX_LOCATION),
                "MAX_LOCATION");
        expectWorking(world);
    }

    /** Visits calls that are right when both spans have two elements. */
    private void forEachTwoSpanCall(BiConsumer<String, BiConsumer<Span<Integer>, Span<Integer>>> visitor) {
        Blocks two = Blocks.of(2);
        visitor.accept("gather", (send, receive) -> self.gather(send, receive, 0));
        visitor.accept("gather", (send, receive) -> self.gather(send, receive, two, 0));
        visitor.accept("scatter", (send, receive) -> self.scatter(send, two, receive, 0));
        visitor.accept("allGather", self::allGather);
        visitor.accept("allGather", (send, receive) -> self.allGather(send, receive, two));
        visitor.accept("allToAll", self::allToAll);
        visitor.accept("allToAll", (send, receive) -> self.allToAll(send, two, receive, two));
        visitor.accept("reduce", (send, receive) -> self.reduce(send, receive, Op.SUM, 0));
        visitor.accept("allReduce", (send, receive) -> self.allReduce(send, receive, Op.SUM));
        visitor.accept("reduceScatter", (send, receive) -> self.reduceScatter(send, receive, Op.SUM));
        visitor.accept("reduceScatter", (send, receive) -> self.reduceScatter(send, two, receive, Op.SUM));
        visitor.accept("scan", (send, receive) -> self.scan(send, receive, Op.SUM));
        if (rank > 0) {
            // Rank 0 has no use for a result here. The others are refused before they could miss it.
            visitor.accept("exclusiveScan", (send, receive) -> world.exclusiveScan(send, receive, Op.SUM));
        }
    }
}
