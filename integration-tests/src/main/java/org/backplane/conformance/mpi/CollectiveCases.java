package org.backplane.conformance.mpi;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.backplane.conformance.Background;
import org.backplane.conformance.Case;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.AnyCommunicator;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Op;
import org.backplane.mpi.Request;
import org.backplane.mpi.RequestSet;
import org.backplane.mpi.Status;

/** The collectives that move data between two spans, within a group and across two. */
final class CollectiveCases extends Topic {
    CollectiveCases(Fixture fixture) {
        super(fixture);
    }

    @Case
    void listsThatHaveChangedAreCheckedAgain() {
        List<Span<Integer>> send = new ArrayList<>();
        List<Span<Integer>> receive = new ArrayList<>();
        for (int peer = 0; peer < world.size(); peer++) {
            send.add(ints(1));
            receive.add(zeros(1));
        }
        world.allToAll(send, receive);
        send.set(next, ints(2));
        world.allToAll(send, receive);
        expectEqual(receive.get(previous).get(0), 2);
        receive.set(0, send.get(0));
        refused(ErrorClass.BUFFER, "allToAll", () -> world.allToAll(send, receive), "overlaps");
    }

    @Case
    void barrierHoldsUntilAllArrive() {
        List<AnyCommunicator> all = new ArrayList<>(fixture.intercommunicators());
        all.add(world);
        for (AnyCommunicator communicator : all) {
            // The last rank arrives only when rank 0 has seen itself held.
            int late = Trial.peersOf(communicator)
                    .process(Trial.peersOf(communicator).size() - 1);
            late = world.broadcast(late, 0);
            if (rank == 0 && late != 0) {
                Background<?> waiting = Background.run(communicator::barrier).reach("barrier");
                signal(late);
                awaitSignal(late);
                expect(!waiting.isDone(), "the barrier waits for process " + late);
                signal(late);
                waiting.await();
            } else {
                if (rank == late && late != 0) {
                    awaitSignal(0);
                    signal(0);
                    awaitSignal(0);
                }
                communicator.barrier();
            }
        }
    }

    @Case
    void broadcast() {
        sweepAll((communicator, trial) -> {
            long[] data = trial.model.data(trial.rootProcess, trial.count);
            Span<?> span = trial.isRoot()
                    ? trial.spans.input(data)
                    : trial.spans.output(trial.facesRoot() ? data : Model.filled(trial.count, Model.UNTOUCHED));
            communicator.broadcast(span, trial.root());
        });
    }

    @Case
    void gather() {
        sweepAll((communicator, trial) -> communicator.gather(
                trial.inputIf(trial.facesRoot(), trial.model.data(trial.me, trial.count)),
                trial.outputIf(trial.isRoot(), trial.roomy(trial.fromEach(trial.even(trial.count)))),
                trial.root()));
    }

    @Case
    void gatherBlocks() {
        sweepAll((communicator, trial) -> {
            Blocks blocks = trial.scattered(trial.model::unevenCount);
            communicator.gather(
                    trial.inputIf(trial.facesRoot(), trial.model.data(trial.me, trial.model.unevenCount(trial.me))),
                    trial.outputIf(trial.isRoot(), trial.roomy(trial.fromEach(blocks))),
                    trial.isRoot() ? blocks : null,
                    trial.root());
        });
    }

    @Case
    void scatter() {
        sweepAll((communicator, trial) -> communicator.scatter(
                trial.inputIf(trial.isRoot(), trial.roomy(trial.fromEach(trial.even(trial.count)))),
                trial.outputIf(trial.facesRoot(), trial.model.data(trial.me, trial.count)),
                trial.root()));
    }

    @Case
    void scatterBlocks() {
        sweepAll((communicator, trial) -> {
            Blocks blocks = trial.scattered(trial.model::unevenCount);
            communicator.scatter(
                    trial.inputIf(trial.isRoot(), trial.roomy(trial.fromEach(blocks))),
                    trial.isRoot() ? blocks : null,
                    trial.outputIf(trial.facesRoot(), trial.model.data(trial.me, trial.model.unevenCount(trial.me))),
                    trial.root());
        });
    }

    @Case
    void scatterOverlappingBlocks() {
        int[] counts = new int[size];
        Arrays.fill(counts, 2);
        int[] window = new int[2];
        Blocks sliding = Blocks.at(counts, IntStream.range(0, size).toArray());
        world.scatter(Span.of(IntStream.rangeClosed(10, 10 + size).toArray()), sliding, Span.of(window), 0);
        expectEqual(window, new int[] {10 + rank, 11 + rank});
    }

    @Case
    void allGather() {
        sweepAll((communicator, trial) -> communicator.allGather(
                trial.spans.input(trial.model.data(trial.me, trial.countOf(communicator.group()))),
                trial.spans.output(trial.roomy(trial.fromEach(trial.even(trial.countOf(trial.peers)))))));
    }

    @Case
    void allGatherBlocks() {
        sweepAll((communicator, trial) -> {
            Blocks blocks = trial.scattered(trial.model::unevenCount);
            communicator.allGather(
                    trial.spans.input(trial.model.data(trial.me, trial.model.unevenCount(trial.me))),
                    trial.spans.output(trial.roomy(trial.fromEach(blocks))),
                    blocks);
        });
    }

    @Case
    void allToAll() {
        sweepAll((communicator, trial) -> communicator.allToAll(
                trial.spans.input(trial.outgoing(trial.even(trial.countOf(communicator.group())))),
                trial.spans.output(trial.roomy(trial.incoming(trial.even(trial.countOf(trial.peers)))))));
    }

    @Case
    void allToAllBlocks() {
        sweepAll((communicator, trial) -> {
            Blocks out = trial.scattered(process -> trial.model.unevenCount(trial.me, process));
            Blocks in = trial.scattered(process -> trial.model.unevenCount(process, trial.me));
            communicator.allToAll(
                    trial.spans.input(trial.roomy(trial.outgoing(out))), out,
                    trial.spans.output(trial.roomy(trial.incoming(in))), in);
        });
    }

    @Case
    void allToAllLists() {
        sweepAll((communicator, trial) -> {
            List<Span<?>> out = new ArrayList<>();
            List<Span<?>> in = new ArrayList<>();
            for (int peer : processes(trial.peers)) {
                out.add(trial.spans.input(trial.model.data(trial.me, peer, trial.model.unevenCount(trial.me, peer))));
                in.add(trial.spans.output(trial.model.data(peer, trial.me, trial.model.unevenCount(peer, trial.me))));
            }
            communicator.allToAll(out, in);
        });
    }

    @Case
    void allToAllListsOfDifferentTypes() {
        List<Span<?>> out = new ArrayList<>();
        List<Span<?>> in = new ArrayList<>();
        double[] matrix = new double[2 * size];
        for (int peer = 0; peer < size; peer++) {
            out.add(peer % 2 == 0 ? Span.of(new double[] {rank + 0.5, peer}) : ints(rank, peer, 7));
            Layout<Double> column = Layout.of(ElementType.DOUBLE).vector(2, 1, size);
            in.add(rank % 2 == 0 ? Span.of(matrix).slice(peer, size + 1L).select(column) : zeros(3));
        }
        world.allToAll(out, in);
        for (int peer = 0; peer < size; peer++) {
            expectEqual(in.get(peer).get(0), rank % 2 == 0 ? (Object) (peer + 0.5) : (Object) peer);
            expectEqual(rank % 2 == 0 ? (int) matrix[size + peer] : in.get(peer).get(1), rank);
        }
    }

    @Case
    void badLists() {
        List<Span<Integer>> apart = Stream.generate(() -> zeros(1)).limit(size).toList();
        List<Span<Integer>> longer = Stream.generate(() -> zeros(2)).limit(size).toList();
        refused(ErrorClass.COUNT, "allToAll", () -> world.allToAll(apart, List.of()), "receive", size);
        refused(ErrorClass.COUNT, "allToAll", () -> world.async().allToAll(apart, longer), "itself");
        refused(ErrorClass.BUFFER, "allToAll", () -> world.persistent().allToAll(apart, apart), "overlaps");
        refused(
                ErrorClass.BUFFER,
                "allToAll",
                () -> world.allToAll(apart, Collections.nCopies(size, zeros(1).asReadOnly())),
                "read-only");
        expectWorking(world);
    }

    @Case
    void manyUnderWayAtOnce() {
        int[][] values = new int[40][1];
        RequestSet all = mpi.requests();
        for (int i = 0; i < values.length; i++) {
            values[i][0] = rank + i;
            all.add(
                    i % 2 == 0
                            ? world.async().allReduce(Span.of(values[i]), Op.MAX)
                            : world.async().broadcast(Span.of(values[i]), i % size));
        }
        expectEqual(world.allReduce(1, Op.SUM), size);
        all.awaitAll();
        for (int i = 0; i < values.length; i++) {
            expectEqual(values[i][0], i + (i % 2 == 0 ? size - 1 : i % size));
        }
    }

    @Case
    void nonBlockingCallReturnsBeforeThePeersHaveStarted() {
        needRanks(2);
        Communicator own = world.duplicate();
        if (rank != 0) {
            awaitSignal(0);
        }
        Request barrier = own.async().barrier();
        own.close();
        if (rank == 0) {
            barrier.cancel();
            expect(barrier.test().isEmpty(), "the barrier is pending");
            IntStream.range(1, size).forEach(this::signal);
        }
        expectEqual(barrier.await(), Status.EMPTY);
    }

    @Case
    void neighbouringSlicesOfOneSpan() {
        for (Storage storage : Storage.values()) {
            dealer().deal(storage, 40).run(trial -> {
                long[] own = trial.model.data(rank, 40);
                Span<Object> both = trial.spans.inPlace(
                        Model.join(own, Model.filled(40 * size, Model.UNTOUCHED)),
                        Model.join(own, trial.fromEach(trial.even(40))));
                world.allGather(both.slice(0, 40), both.slice(40, 40L * size));
            });
        }
    }
}
