package org.backplane.examples.heat;

import org.backplane.memory.Span;

/** The stencil in Java arrays. */
final class CpuStencil implements Stencil {
    private final Tile tile;
    private final Frame frame;
    private final double rate;
    private final double[] outgoing;
    private final double[] incoming;

    private double[] now;
    private double[] next;

    /** Takes over a tile's framed cells; {@code rate} is the time step, in units of a cell's width squared. */
    CpuStencil(Tile tile, double[] framed, double rate) {
        this.tile = tile;
        this.frame = new Frame(tile);
        this.rate = rate;
        this.outgoing = new double[frame.longestSide()];
        this.incoming = new double[frame.longestSide()];
        this.now = framed;
        this.next = new double[now.length];
    }

    @Override
    public void step() {
        double[] from = now;
        double[] to = next;
        int pitch = frame.pitch();
        for (int row = 0; row < tile.rows(); row++) {
            int end = frame.index(row, tile.columns());
            for (int i = frame.index(row, 0); i < end; i++) {
                double around = from[i - pitch] + from[i + pitch] + from[i - 1] + from[i + 1];
                to[i] = from[i] + rate * (around - 4 * from[i]);
            }
        }
        now = to;
        next = from;
    }

    @Override
    public Span<Double> readEdge(Side side) {
        int start = frame.start(side, 0);
        for (int along = 0; along < side.length(tile); along++) {
            outgoing[along] = now[start + along * frame.stride(side)];
        }
        return Span.of(outgoing).slice(0, side.length(tile));
    }

    @Override
    public Span<Double> incoming() {
        return Span.of(incoming);
    }

    @Override
    public void writeHalo(Side side) {
        int start = frame.start(side, 1);
        for (int along = 0; along < side.length(tile); along++) {
            now[start + along * frame.stride(side)] = incoming[along];
        }
    }

    @Override
    public double[] framed() {
        return now.clone();
    }

    @Override
    public void close() {}
}
