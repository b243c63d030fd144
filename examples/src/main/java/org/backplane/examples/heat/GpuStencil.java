package org.backplane.examples.heat;

import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** The stencil on a device. The cells stay there, and only the edges cross in each step. */
final class GpuStencil implements Stencil {
    private static final Source KERNELS = Source.portable("""
            // Java never fuses a product with a sum. Where the compiler heeds this, the bits are the same.
            #pragma OPENCL FP_CONTRACT OFF

            KERNEL void advance(GLOBAL const double *from, GLOBAL double *to, int rows, int columns, double rate) {
                long column = global_index(0), row = global_index(1), pitch = columns + 2;
                if (row < rows && column < columns) {
                    long i = (row + 1) * pitch + column + 1;
                    double around = from[i - pitch] + from[i + pitch] + from[i - 1] + from[i + 1];
                    to[i] = from[i] + rate * (around - 4 * from[i]);
                }
            }

            KERNEL void move(GLOBAL const double *from, int fromStride, GLOBAL double *to, int toStride, int count) {
                long i = global_index(0);
                if (i < count) {
                    to[i * toStride] = from[i * fromStride];
                }
            }
            """).named("heat.kernels");

    private static final Extent BLOCK = Extent.of(64, 4);

    private final Tile tile;
    private final Frame frame;
    private final double rate;
    private final DeviceAllocation<Double> memory;
    private final DeviceProgram program;
    private final Stream stream;
    private final Kernel advance;
    private final Kernel move;
    private final Span<Double> outgoing;
    private final Span<Double> incoming;

    private Span<Double> now;
    private Span<Double> next;

    /** As {@link CpuStencil}'s. */
    GpuStencil(Device device, Tile tile, double[] framed, double rate) {
        this.tile = tile;
        this.frame = new Frame(tile);
        this.rate = rate;
        long plate = frame.length();
        long side = frame.longestSide();
        this.memory = device.allocate(ElementType.DOUBLE, 2 * plate + 2 * side);
        this.now = memory.span().slice(0, plate);
        this.next = memory.span().slice(plate, plate);
        this.outgoing = memory.span().slice(2 * plate, side);
        this.incoming = memory.span().slice(2 * plate + side, side);
        this.program = device.compile(KERNELS);
        this.advance = program.kernel("advance");
        this.move = program.kernel("move");
        this.stream = device.stream();
        stream.copy(Span.of(framed), now);
    }

    @Override
    public void step() {
        Span<Double> from = now;
        Grid grid = Grid.covering(Extent.of(tile.columns(), tile.rows()), BLOCK);
        stream.launch(advance, grid, from, next, tile.rows(), tile.columns(), rate);
        now = next;
        next = from;
    }

    @Override
    public Span<Double> readEdge(Side side) {
        move(from(frame.start(side, 0)), frame.stride(side), outgoing, 1, side.length(tile));
        return outgoing.slice(0, side.length(tile));
    }

    @Override
    public Span<Double> incoming() {
        return incoming;
    }

    @Override
    public void writeHalo(Side side) {
        move(incoming, 1, from(frame.start(side, 1)), frame.stride(side), side.length(tile));
    }

    @Override
    public double[] framed() {
        double[] framed = new double[frame.length()];
        stream.copy(now, Span.of(framed));
        return framed;
    }

    @Override
    public void close() {
        stream.close();
        program.close();
        memory.close();
    }

    private Span<Double> from(int start) {
        return now.slice(start, now.count() - start);
    }

    private void move(Span<Double> source, int sourceStride, Span<Double> target, int targetStride, int count) {
        stream.launch(move, Grid.covering(count, BLOCK.x()), source, sourceStride, target, targetStride, count);
    }
}
