package org.backplane.it.observe;

import java.nio.file.Path;
import java.util.List;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.FenceEpoch;
import org.backplane.mpi.FileMode;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.ParallelFile;
import org.backplane.mpi.PersistentRequest;
import org.backplane.mpi.Program;
import org.backplane.mpi.Request;
import org.backplane.mpi.Window;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Makes a known number of calls of each family, on two ranks. */
@Component(property = Program.NAME + "=sampler")
public final class Sampler implements Program {
    private static final Source TWICE =
            Source.portable("KERNEL void twice(GLOBAL int *x) { x[0] *= 2; }").named("twice.cl");

    @Reference
    private Mpi mpi;

    @Reference
    private Device device;

    @Override
    public void run(List<String> args) {
        Communicator world = mpi.world();
        messages(world, 1 - world.rank());
        world.allReduce(1.0, Op.SUM);
        world.broadcast(ints(5), 1);
        world.async().barrier().await();
        try (Window<Integer> window = world.allocateWindow(ElementType.INT, 3);
                FenceEpoch<Integer> epoch = window.fence()) {
            epoch.put(ints(3), 1 - world.rank(), 0);
        }
        try (ParallelFile file = world.open(Path.of("sample"), FileMode.WRITE, FileMode.CREATE)) {
            file.writeAll(ints(6), 24L * world.rank());
        }
        if (world.rank() == 0) {
            compute();
        }
        mpi.switchPoint();
    }

    private void messages(Communicator world, int other) {
        for (int i = 0; i < 1000; i++) {
            if (world.rank() == 0) {
                world.send(ints(2), other, 7);
            } else {
                world.receive(ints(100), Mpi.ANY_SOURCE, Mpi.ANY_TAG);
            }
        }
        Request receive = world.async().receive(ints(4), other, 8);
        try (PersistentRequest send = world.persistent().send(ints(4), other, 8)) {
            send.start();
            mpi.requests(receive, send).awaitAll();
        }
    }

    private void compute() {
        try (DeviceAllocation<Integer> x = device.allocate(ElementType.INT, 8);
                DeviceProgram program = device.compile(TWICE);
                Stream stream = device.stream()) {
            stream.copy(ints(8), x.span());
            stream.launch(program.kernel("twice"), Grid.covering(1, 1), x.span());
            stream.await();
            x.span().get(0);
        }
    }

    private static Span<Integer> ints(int count) {
        return Span.of(new int[count]);
    }
}
