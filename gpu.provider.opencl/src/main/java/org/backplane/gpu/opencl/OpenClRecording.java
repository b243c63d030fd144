package org.backplane.gpu.opencl;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.backplane.gpu.Grid;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Recording;
import org.backplane.gpu.spi.Steps;

/** Steps in which each launch has a kernel object of its own, so that a replay sets no argument. */
final class OpenClRecording implements Recording, Steps {
    private final List<Consumer<Queue>> steps = new ArrayList<>();
    private final List<OpenClKernel> kernels = new ArrayList<>();

    private OpenClRecording() {}

    static OpenClRecording of(Consumer<Steps> recorder) {
        OpenClRecording recording = new OpenClRecording();
        try {
            recorder.accept(recording);
            return recording;
        } catch (RuntimeException e) {
            recording.close();
            throw e;
        }
    }

    @Override
    public void copy(Direction direction, long from, long to, long bytes) {
        steps.add(queue -> queue.copy(direction, from, to, bytes));
    }

    @Override
    public void fill(long address, long pattern, int elementBytes, long count) {
        steps.add(queue -> queue.fill(address, pattern, elementBytes, count));
    }

    @Override
    public void launch(Entry entry, Grid grid, long[] arguments) {
        OpenClKernel own = ((OpenClKernel) entry).another();
        kernels.add(own);
        steps.add(queue -> queue.launch(own, grid, arguments));
    }

    @Override
    public void replay(Queue queue) {
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).accept(queue);
        }
    }

    @Override
    public void close() {
        kernels.forEach(OpenClKernel::close);
    }
}
