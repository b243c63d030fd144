package org.backplane.benchmarks.gpu;

import java.nio.LongBuffer;
import org.backplane.gpu.Device;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Kernel;
import org.backplane.gpu.Launch;
import org.backplane.gpu.Sequence;
import org.backplane.gpu.Source;
import org.backplane.gpu.Stream;
import org.backplane.memory.Allocation;
import org.backplane.memory.ElementType;
import org.backplane.memory.Span;

/** Backplane, through its public API. What it makes is freed when the device is reset. */
final class BackplaneBench extends JavaBench {
    private final Stream stream;
    private final Span<Long> sum;
    private final Span<Long> memory;
    private final Allocation<Long> locked;
    private final Launch addOne;
    private final Sequence chain;

    private Span<Long> lockedPart;
    private Span<Long> arrayPart;
    private Span<Long> devicePart;

    BackplaneBench(Device device, Source source) {
        stream = device.stream();
        sum = device.allocate(ElementType.LONG, 1).span();
        memory = device.allocate(ElementType.LONG, elements.length).span();
        locked = device.allocatePageLocked(ElementType.LONG, elements.length);
        Kernel add = device.compile(source).kernel("add");
        Grid one = Grid.covering(1, 1);
        addOne = add.bind(one, sum, 1L);
        chain = device.record(steps -> {
            for (long n = 1; n <= CHAIN; n++) {
                steps.launch(add, one, sum, n);
            }
        });
        lockedPart = locked.span();
        arrayPart = Span.of(elements);
        devicePart = memory;
    }

    @Override
    protected void enqueueLaunch() {
        stream.launch(addOne);
    }

    @Override
    protected void enqueueChain() {
        stream.replay(chain);
    }

    @Override
    protected void await() {
        stream.await();
    }

    @Override
    protected void copyAndWait(boolean upload, boolean array, int bytes) {
        if (devicePart.bytes() != bytes) {
            lockedPart = locked.span().slice(0, bytes / Long.BYTES);
            arrayPart = Span.of(elements).slice(0, bytes / Long.BYTES);
            devicePart = memory.slice(0, bytes / Long.BYTES);
        }
        Span<Long> host = array ? arrayPart : lockedPart;
        stream.copy(upload ? host : devicePart, upload ? devicePart : host);
        stream.await();
    }

    @Override
    protected LongBuffer pageLocked() {
        return locked.buffer(0, elements.length).asLongBuffer();
    }

    @Override
    public long sum() {
        return sum.get(0);
    }
}
