package org.backplane.it.switching;

import static org.backplane.conformance.Expectations.expect;
import static org.backplane.conformance.Expectations.expectEqual;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.Allocation;
import org.backplane.memory.Allocator;
import org.backplane.memory.ElementType;
import org.backplane.memory.Layout;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.Request;
import org.backplane.mpi.SendMode;
import org.backplane.mpi.Window;

/**
 * Checked work of every family for two ranks, which leaves nothing open.
 *
 * @param shared has the same seed on both ranks
 */
record Traffic(Communicator world, Allocator allocator, Device device, Path file, Random shared) {
    private static final int MOST = 1 << 18;
    private static final int MESSAGES = 24;
    private static final Source NEGATE =
            Source.portable("KERNEL void negate(GLOBAL int *cells) { cells[global_index(0)] *= -1; }");

    void run() {
        try (Communicator pair = world.duplicate();
                Allocation<Integer> host = allocator.allocate(ElementType.INT, 2 * MOST);
                DeviceAllocation<Integer> onDevice = device.allocate(ElementType.INT, MOST)) {
            for (int i = 0; i < MESSAGES; i++) {
                int count = 1 + shared.nextInt(MOST >> shared.nextInt(18));
                exchange(
                        pair,
                        switch (shared.nextInt(5)) {
                            case 0 -> host.span().slice(1, count);
                            case 1 ->
                                host.span().select(Layout.of(ElementType.INT).vector(count, 1, 2));
                            case 2 -> onDevice.span().slice(0, count);
                            case 3 ->
                                Span.of(ByteBuffer.allocateDirect(count * Integer.BYTES)
                                        .order(ByteOrder.nativeOrder())
                                        .asIntBuffer());
                            default -> Span.of(new int[count]);
                        });
            }
            expectEqual(
                    pair.objects()
                            .allGather("rank " + pair.rank(), String.class)
                            .get(1),
                    "rank 1");
            throughWindowAndFile(pair);
            compute(onDevice.span().slice(0, 64));
        }
        world.mpi().sendBuffer().flush();
    }

    private void exchange(Communicator pair, Span<Integer> target) {
        int first = shared.nextInt(1000);
        int[] sent = IntStream.range(first, first + (int) target.count()).toArray();
        Request receive = pair.async().receive(target, 1 - pair.rank(), 0);
        pair.send(Span.of(sent), 1 - pair.rank(), 0, shared.nextBoolean() ? SendMode.STANDARD : SendMode.BUFFERED);
        if (shared.nextInt(8) == 0) {
            receive.toFuture().join();
        }
        receive.await();
        pair.allReduce(target, Op.MAX);
        int[] found = new int[sent.length];
        target.copyTo(Span.of(found));
        expect(Arrays.equals(found, sent), target + " arrive");
    }

    private void throughWindowAndFile(Communicator pair) {
        int[] own = {pair.rank()};
        try (Window<Integer> window = pair.allocateWindow(ElementType.INT, 1);
                ParallelFile data =
                        pair.open(file, FileMode.READ, FileMode.WRITE, FileMode.CREATE, FileMode.DELETE_ON_CLOSE)) {
            try (FenceEpoch<Integer> epoch = window.fence()) {
                epoch.put(Span.of(own), 1 - pair.rank(), 0);
            }
            long place = (long) pair.rank() * Integer.BYTES;
            data.writeAll(window.span(), place);
            data.read(Span.of(own), place);
            expectEqual(own[0], 1 - pair.rank());
        }
    }

    private void compute(Span<Integer> cells) {
        try (Stream stream = device.stream();
                DeviceProgram program = device.compile(NEGATE)) {
            stream.fill(cells, 3);
            stream.launch(program.kernel("negate"), Grid.covering(cells.count(), 1), cells);
            expectEqual(cells.get(cells.count() - 1), -3);
        }
    }
}
