package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.assume;
import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Neighbours;

/** A library that has little or no room for another communicator. */
final class ExhaustionCases extends FileTopic {
    /** No call needs more communicators at once. */
    private static final int ENOUGH = 12;

    ExhaustionCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void callsThatNeedACommunicatorThrowUntilSomeAreClosed() {
        assume(mpi.provider().matches("mpich|abi"), "only the MPICH family soon runs out of communicators");
        Deque<Communicator> hoard = new ArrayDeque<>();
        try {
            while (works(() -> hoard.push(mpi.self().duplicate()))) {
                expectEqual(hoard.element().size(), 1);
            }
            inFolder(folder -> {
                int closed = 0;
                while (makers(folder).stream().filter(maker -> !works(maker)).count() > 0) {
                    expect(++closed < ENOUGH, "the calls work again, and those that failed have kept nothing");
                    hoard.pop().close();
                }
            });
        } finally {
            hoard.forEach(Communicator::close);
        }
        expectWorking(world);
    }

    /** Beyond 64 communicators, MPICH lets only one call at a time choose a number. */
    @Case
    void aRankWorksAloneWhileADuplicateWaitsForTheOthers() {
        List<Communicator> many =
                Stream.generate(mpi.self()::duplicate).limit(70).toList();
        if (rank > 0) {
            awaitSignal(0);
        }
        var duplication = world.startDuplicate();
        if (rank == 0) {
            IntStream.range(0, 100).forEach(poll -> duplication.test());
            IntStream.range(1, size).forEach(this::signal);
            int[] in = new int[1];
            many.get(0).allGather(ints(7), Span.of(in));
            expectEqual(in[0], 7);
        }
        duplication.communicator().close();
        many.forEach(Communicator::close);
    }

    private List<Runnable> makers(Path folder) {
        return List.of(
                () -> world.duplicate().close(),
                () -> world.split(0).close(),
                () -> world.splitShared().close(),
                () -> world.create(world.group()).orElseThrow().close(),
                () -> world.cartesian(Axis.periodic(size)).close(),
                () -> world.graph(Fixture.ring(size)).close(),
                () -> world.distributedGraph(List.of()).close(),
                () -> world.distributedGraph(Neighbours.of(), Neighbours.of()).close(),
                () -> world.allocateWindow(ElementType.INT, 1).close(),
                () -> world.sharedWindow(ElementType.INT, 1).close(),
                () -> world.window(zeros(1)).close(),
                () -> world.dynamicWindow().close(),
                () -> world.open(folder.resolve("data"), FileMode.WRITE, FileMode.CREATE)
                        .close());
    }

    private static boolean works(Runnable call) {
        try {
            call.run();
            return true;
        } catch (MpiException refusal) {
            expect(refusal.errorClass() == ErrorClass.RESOURCE, "the cause is named: " + refusal);
            return false;
        }
    }
}
