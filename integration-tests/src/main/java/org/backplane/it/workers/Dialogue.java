package org.backplane.it.workers;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;
import static org.backplane.conformance.Expectations.expectThrown;

import java.io.Serializable;
import java.time.Duration;
import java.util.stream.IntStream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Axis;
import org.backplane.mpi.Blocks;
import org.backplane.mpi.Cartesian;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.ErrorClass;
import org.backplane.mpi.Group;
import org.backplane.mpi.Indexed;
import org.backplane.mpi.Intercommunicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.MpiException;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Op;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Request;
import org.backplane.mpi.Status;
import org.backplane.mpi.UserReduction;

/** Both sides of a conversation that takes each kind of call through the relay. There are two workers. */
record Dialogue(Intercommunicator link, boolean caller) {
    private static final int LARGE = 300_001;

    void hold() {
        expectEqual(link.remoteSize(), caller ? 2 : 1);
        expectEqual(link.remoteGroup(), caller ? Group.of(1, 2) : Group.of(2));
        messages();
        requests();
        across();
        try (Communicator all = link.merge(caller ? Intercommunicator.Side.LOW : Intercommunicator.Side.HIGH)) {
            among(all);
            topologies(all);
        }
        try (Intercommunicator copy = link.startDuplicate().communicator()) {
            copy.barrier();
        }
    }

    private void messages() {
        double[] ramp = IntStream.range(0, LARGE).asDoubleStream().toArray();
        if (caller) {
            link.send(Span.of(ramp), 1, 1);
            int[] room = {-1, -1, -1, -1};
            expectEqual(link.probe(ElementType.INT, 0, 2).count(), 2L);
            expectEqual(link.receive(Span.of(room).slice(1, 3), Mpi.ANY_SOURCE, 2), new Status(0, 2, 2, false));
            expectEqual(room, new int[] {-1, 7, 8, -1});
            MpiException tooLong = expectThrown(MpiException.class, () -> link.receive(Span.of(new int[1]), 0, 3));
            expectEqual(tooLong.errorClass(), ErrorClass.TRUNCATED);
            expectEqual(link.objects().receive(Note.class, 1, 4).value(), new Note("from 1"));
        } else if (link.rank() == 0) {
            link.send(Span.of(new int[] {7, 8}), 0, 2);
            link.send(Span.of(new int[] {7, 8}), 0, 3);
        } else {
            double[] arrived = new double[LARGE];
            link.receive(Span.of(arrived), 0, 1);
            expectEqual(arrived, ramp);
            link.objects().send(new Note("from 1"), 0, 4);
        }
    }

    private void requests() {
        long[] value = new long[1];
        if (caller) {
            Request never = link.async().receive(Span.of(value), 0, 99);
            expect(never.await(Duration.ofMillis(5)).isEmpty(), "nothing arrives");
            never.cancel();
            expect(never.await().cancelled(), "the receive is withdrawn");
            long[] strided = new long[4];
            Span<Long> gaps =
                    Span.of(strided).select(Layout.of(ElementType.LONG).vector(2, 1, 2));
            link.mpi()
                    .requests(link.async().receive(gaps, 1, 5), link.async().receive(Span.of(value), 0, 5))
                    .awaitAll();
            expectEqual(strided, new long[] {10, 0, 11, 0});
            expectEqual(value[0], 10L);
        } else {
            link.send(Span.of(new long[] {10, 11}).slice(0, link.rank() + 1), 0, 5);
        }
        try (PersistentRequest again = link.persistent().broadcast(Span.of(value), caller ? Mpi.ROOT : 0)) {
            for (long round = 1; round <= 3; round++) {
                value[0] = caller ? round : 0;
                again.start();
                again.await();
                expectEqual(value[0], round);
            }
        }
    }

    private void across() {
        int[] own = {link.rank() + 1};
        int[] all = {-1, -1, -1};
        if (caller) {
            link.gather(null, Span.of(all), Blocks.at(new int[] {1, 1}, new int[] {2, 0}), Mpi.ROOT);
            expectEqual(all, new int[] {2, -1, 1});
        } else {
            link.gather(Span.of(own), null, null, 0);
        }
        link.async()
                .allReduce(Span.of(own), Span.of(all).slice(0, 1), Op.SUM)
                .toFuture()
                .join();
        expectEqual(all[0], caller ? 3 : 1);
    }

    private static void among(Communicator all) {
        int[] digits = {all.rank() + 1};
        all.allReduce(
                Span.of(digits), UserReduction.ofInts((earlier, later) -> Integer.parseInt(earlier + "" + later)));
        expectEqual(digits[0], 123);
        int[] row = new int[3];
        row[all.rank()] = 10 + all.rank();
        all.allGather(Span.of(row));
        expectEqual(row, new int[] {10, 11, 12});
        Span<Indexed<Double>> best = Span.allocate(Indexed.DOUBLE, 1);
        best.set(0, new Indexed<>(all.rank() == 1 ? 9.0 : 1.0, all.rank()));
        all.allReduce(best, Op.MAX_LOCATION);
        expectEqual(best.get(0), new Indexed<>(9.0, 1));
    }

    private static void topologies(Communicator all) {
        try (Cartesian line = all.cartesian(Axis.bounded(3))) {
            int[] beside = {-1, -1};
            line.neighbourAllGather(Span.of(new int[] {line.rank()}), Span.of(beside));
            expectEqual(beside, new int[] {line.rank() - 1, line.rank() == 2 ? -1 : line.rank() + 1});
        }
        Neighbours previous = Neighbours.of((all.rank() + 2) % 3);
        try (DistributedGraph ring = all.distributedGraph(previous, Neighbours.of((all.rank() + 1) % 3))) {
            expectEqual(ring.sources(), previous);
        }
    }

    private record Note(String text) implements Serializable {}
}
