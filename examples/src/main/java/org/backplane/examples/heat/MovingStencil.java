package org.backplane.examples.heat;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.backplane.gpu.Feature;
import org.backplane.gpu.Gpu;
import org.backplane.memory.Span;
import org.jspecify.annotations.Nullable;

/**
 * A stencil that computes on the best GPU there is at the moment, or else on the CPU.
 *
 * <p>The framework's thread takes the cells off a device that is going, and needs this object's lock for that. The
 * edges travel in arrays of their own, so that neither the lock nor the device is in use while a rank waits for
 * another.
 */
final class MovingStencil implements Stencil {
    private final Tile tile;
    private final double rate;
    private final Supplier<@Nullable Gpu> best;
    private final Consumer<String> onMove;
    private final Span<Double> outgoing;
    private final Span<Double> incoming;
    private Stencil current;
    private @Nullable Gpu host;

    /** Starts as a {@link CpuStencil}. {@code onMove} is told each new place. */
    MovingStencil(Tile tile, double[] framed, double rate, Supplier<@Nullable Gpu> best, Consumer<String> onMove) {
        this.tile = tile;
        this.rate = rate;
        this.best = best;
        this.onMove = onMove;
        this.outgoing = Span.of(new double[new Frame(tile).longestSide()]);
        this.incoming = Span.of(new double[new Frame(tile).longestSide()]);
        this.current = new CpuStencil(tile, framed, rate);
    }

    /** Reads the cells back, if they are on this GPU. */
    synchronized void leave(Gpu gpu) {
        if (gpu.equals(host)) {
            moveTo(new CpuStencil(tile, current.framed(), rate), null, "the CPU");
        }
    }

    @Override
    public synchronized void step() {
        Gpu gpu = best.get();
        if (gpu != null && !gpu.equals(host) && gpu.current().supports(Feature.NATIVE_DOUBLE)) {
            moveTo(
                    new GpuStencil(gpu.current(), tile, current.framed(), rate),
                    gpu,
                    gpu.current().toString());
        }
        current.step();
    }

    @Override
    public synchronized Span<Double> readEdge(Side side) {
        Span<Double> edge = outgoing.slice(0, side.length(tile));
        current.readEdge(side).copyTo(edge);
        return edge;
    }

    @Override
    public Span<Double> incoming() {
        return incoming;
    }

    @Override
    public synchronized void writeHalo(Side side) {
        incoming.copyTo(current.incoming());
        current.writeHalo(side);
    }

    @Override
    public synchronized double[] framed() {
        return current.framed();
    }

    @Override
    public synchronized void close() {
        host = null;
        current.close();
    }

    private void moveTo(Stencil next, @Nullable Gpu gpu, String place) {
        current.close();
        current = next;
        host = gpu;
        onMove.accept(place);
    }
}
