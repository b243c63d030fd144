package org.backplane.it.docs;

import java.util.Arrays;
import java.util.List;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.Device;
import org.backplane.gpu.DeviceAllocation;
import org.backplane.gpu.DeviceProgram;
import org.backplane.gpu.Event;
import org.backplane.gpu.Feature;
import org.backplane.gpu.Gpu;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Launch;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;
import org.backplane.mpi.Communicator;
import org.backplane.mpi.Mpi;
import org.backplane.mpi.Op;
import org.backplane.mpi.Program;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The code that {@code docs/gpu.md} quotes. */
@Component(property = Program.NAME + "=gpu-tour")
public final class GpuTour implements Program {
    private static final Source SAXPY = Source.portable("""
            KERNEL void saxpy(float a, GLOBAL const float *x, GLOBAL float *y, int count) {
                long i = global_index(0);
                if (i < count) y[i] += a * x[i];
            }
            """);

    @Reference
    private Gpu gpu;

    @Reference
    private Mpi mpi;

    @Override
    public void run(List<String> args) {
        float[] values = {1, 2, 3};
        Device device = gpu.current();
        try (DeviceAllocation<Float> x = device.allocate(ElementType.FLOAT, 3);
                DeviceAllocation<Float> y = device.allocate(ElementType.FLOAT, 3);
                DeviceProgram program = device.compile(SAXPY);
                Stream stream = device.stream()) {
            stream.copy(Span.of(values), x.span());
            stream.launch(program.kernel("saxpy"), Grid.covering(3, 128), 2f, x.span(), y.span(), 3);
            stream.copy(y.span(), Span.of(values));
            System.out.println(Arrays.toString(values)); // [2.0, 4.0, 6.0]

            Launch add = program.kernel("saxpy").bind(Grid.covering(3, 128), 1f, x.span(), y.span(), 3);
            replay(device, stream, add, y.span());
            combine(mpi.world(), stream, add, y.span());
        }
        manage();
    }

    private static void replay(Device device, Stream stream, Launch add, Span<Float> y) {
        Sequence thrice = device.record(steps -> {
            steps.fill(y, 0f);
            for (int i = 0; i < 3; i++) {
                steps.launch(add);
            }
        });
        try (thrice;
                Event start = stream.mark()) {
            stream.replay(thrice);
            try (Event end = stream.mark()) {
                System.out.println(y.get(2) + " after " + end.since(start).toNanos() + " ns");
            }
        }
    }

    private static void combine(Communicator world, Stream stream, Launch add, Span<Float> y) {
        // Enough that MPI would meet a sum half made, if it did not wait.
        for (int i = 0; i < 996; i++) {
            stream.launch(add);
        }
        stream.launch(add);
        world.allReduce(y, Op.SUM); // waits for the kernel
        System.out.println("total " + y.get(0));
    }

    private void manage() {
        int count = gpu.deviceCount();
        Device last = gpu.select(count - 1);
        if (last.supports(Feature.NATIVE_DOUBLE) || last.supports(new ComputeLevel(3, 5))) {
            System.out.println(gpu.current().shortReport());
        }
        last.reset();
    }
}
