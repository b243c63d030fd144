package org.backplane.benchmarks.loops;

import java.util.stream.LongStream;
import org.backplane.benchmarks.job.Rig;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Op;
import org.backplane.mpi.RequestSet;

/** Backplane's public API, on spans that are made once. */
public final class BackplaneLoops extends JavaLoops {
    private final Communicator world;
    private final Span<Double> out;
    private final Span<Double> in;
    private final Span<?>[] outSlots;
    private final Span<?>[] inSlots;
    private final RequestSet requests;

    public BackplaneLoops(Rig rig) {
        super(rig);
        world = rig.world();
        out = rig.out().span(rig.arrays());
        in = rig.in().span(rig.arrays());
        outSlots = slots(out);
        inSlots = slots(in);
        requests = world.mpi().requests();
    }

    @Override
    void send() {
        world.send(out, peer, TAG);
    }

    @Override
    void receive() {
        world.receive(in, peer, TAG);
    }

    @Override
    void sendReceive() {
        world.sendReceive(out, peer, TAG, in, peer, TAG);
    }

    @Override
    void sum() {
        world.allReduce(out, in, Op.SUM);
    }

    @Override
    void startSend(int slot) {
        requests.add(world.async().send(outSlots[slot], peer, TAG));
    }

    @Override
    void startReceive(int slot) {
        requests.add(world.async().receive(inSlots[slot], peer, TAG));
    }

    @Override
    void awaitAll() {
        requests.awaitAll();
    }

    private Span<?>[] slots(Span<Double> all) {
        return LongStream.range(0, all.count() / count)
                .mapToObj(slot -> all.slice(slot * count, count))
                .toArray(Span<?>[]::new);
    }
}
