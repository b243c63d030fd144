package org.backplane.benchmarks.loops;

import java.io.Serializable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.backplane.benchmarks.job.Operation;
import org.backplane.benchmarks.job.Rig;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Complex;
import org.backplane.mpi.DistributedGraph;
import org.backplane.mpi.Expected;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.LockEpoch;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Neighbours;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Reduction;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Status;
import org.backplane.mpi.UserReduction;
import org.backplane.mpi.Window;

/** The families of calls through Backplane's public API, on spans that are made once. */
public final class BackplaneFamilies extends JavaFamilies {
    private final Communicator world;
    private final Mpi mpi;
    private final Span<Double> out;
    private final Span<Double> in;
    private final Parcel sent;
    private Parcel received;

    @SuppressWarnings("ArrayRecordComponent")
    private record Parcel(double[] values) implements Serializable {}

    public BackplaneFamilies(Rig rig) {
        super(rig);
        world = rig.world();
        mpi = world.mpi();
        out = rig.out().span(rig.arrays());
        in = rig.in().span(rig.arrays());
        sent = new Parcel(new double[operation == Operation.OBJECTS ? count : 0]);
        received = sent;
        switch (operation) {
            case ASYNC_ALL_REDUCE ->
                define(() -> world.async().allReduce(out, in, Op.SUM).await());
            case PERSISTENT_ALL_REDUCE -> persistentAllReduce();
            case PERSISTENT_EXCHANGE -> persistentExchange();
            case NEIGHBOURS -> neighbours();
            case ALL_TO_ALL_W -> allToAllW();
            case MATCHED_PROBE ->
                definePingPong(
                        () -> world.send(out, peer, TAG),
                        () -> world.match(ElementType.DOUBLE, peer, TAG).receive(in));
            case BUFFERED_SEND ->
                definePingPong(() -> world.send(out, peer, TAG, SendMode.BUFFERED), () -> world.receive(in, peer, TAG));
            case STRIDED, STRIDED_1K, PACK -> strided();
            case USER_REDUCTION ->
                allReduce(out, in, UserReduction.ofDoubles(Double::sum).commutative());
            case COMPLEX_REDUCTION -> allReduce(out.as(Complex.DOUBLE), in.as(Complex.DOUBLE), Op.SUM);
            case LOCAL_REDUCE -> define(() -> mpi.reduce(out, in, Op.MAX));
            case PUT, GET, ACCUMULATE -> window();
            case FILE_WRITE, FILE_READ -> file();
            case SWITCH_POINT -> define(mpi::switchPoint);
            case OBJECTS -> objects();
            case FUTURES -> futures();
            default -> throw new IllegalArgumentException(operation + " is no family");
        }
    }

    @Override
    public void complete() {
        if (operation == Operation.OBJECTS) {
            Span.of(received.values).copyTo(in);
            out.copyTo(Span.of(sent.values));
        }
        super.complete();
    }

    private <T> void allReduce(Span<T> from, Span<T> to, Reduction op) {
        define(() -> world.allReduce(from, to, op));
    }

    private void persistentAllReduce() {
        PersistentRequest sum = world.persistent().allReduce(out, in, Op.SUM);
        onClose(sum::close);
        define(() -> {
            sum.start();
            sum.await();
        });
    }

    private void persistentExchange() {
        PersistentRequest receive = world.persistent().receive(in, peer, TAG);
        PersistentRequest send = world.persistent().send(out, peer, TAG);
        onClose(receive::close);
        onClose(send::close);
        define(() -> {
            receive.start();
            send.start();
            send.await();
            receive.await();
        });
    }

    private void neighbours() {
        DistributedGraph graph = world.distributedGraph(Neighbours.of(peer), Neighbours.of(peer));
        onClose(graph::close);
        define(() -> graph.neighbourAllGather(out, in));
    }

    private void allToAllW() {
        List<Span<Double>> from = forPeer(out);
        List<Span<Double>> to = forPeer(in);
        define(() -> world.allToAll(from, to));
    }

    private List<Span<Double>> forPeer(Span<Double> data) {
        return List.of(data.slice(0, peer == 0 ? count : 0), data.slice(0, peer == 1 ? count : 0));
    }

    private void strided() {
        int unit = operation.unit();
        Layout<Double> layout = Layout.of(ElementType.DOUBLE).vector(count / unit, unit, 2L * unit);
        Span<Double> from = out.select(layout);
        Span<Double> to = in.select(layout);
        if (operation == Operation.PACK) {
            Span<Double> packed = in.slice(2L * count, count);
            define(() -> {
                from.copyTo(packed);
                packed.copyTo(to);
            });
        } else {
            define(() -> world.sendReceive(from, peer, TAG, to, peer, TAG));
        }
    }

    private void window() {
        Window<Double> window = world.allocateWindow(ElementType.DOUBLE, count);
        onClose(window::close);
        LockEpoch<Double> epoch = window.lockAll();
        onClose(epoch::close);
        define(Operation.PUT, () -> {
            epoch.put(out, peer, 0);
            epoch.flush(peer);
        });
        define(Operation.GET, () -> {
            epoch.get(in, peer, 0);
            epoch.flush(peer);
        });
        define(Operation.ACCUMULATE, () -> {
            epoch.accumulate(out, peer, 0, Op.MAX);
            epoch.flush(peer);
        });
    }

    private void file() {
        ParallelFile file = mpi.self().open(Rig.file(), FileMode.READ, FileMode.WRITE);
        onClose(file::close);
        define(Operation.FILE_WRITE, () -> file.write(out, 0));
        define(Operation.FILE_READ, () -> file.read(in, 0));
    }

    private void objects() {
        Expected<Parcel> parcel = Expected.of(Parcel.class);
        definePingPong(
                () -> world.objects().send(sent, peer, TAG),
                () -> received = world.objects().receive(parcel, peer, TAG).value());
    }

    private void futures() {
        define(() -> {
            CompletableFuture<Status> receive =
                    world.async().receive(in, peer, TAG).toFuture();
            world.async().send(out, peer, TAG).toFuture().join();
            receive.join();
        });
    }
}
