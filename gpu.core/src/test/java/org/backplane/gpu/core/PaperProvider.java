package org.backplane.gpu.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.backplane.ffi.Ffi;
import org.backplane.gpu.ComputeLevel;
import org.backplane.gpu.DeviceInfo;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Extent;
import org.backplane.gpu.Feature;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Failure;
import org.backplane.gpu.spi.GpuProvider;
import org.backplane.gpu.spi.Queue;
import org.backplane.memory.host.Heap;

/** Two separate devices that keep count of what is open, copy only when they are waited for, and fail on demand. */
final class PaperProvider implements GpuProvider {
    final AtomicInteger open = new AtomicInteger();
    final AtomicInteger compilations = new AtomicInteger();
    final Set<Integer> poisoned = ConcurrentHashMap.newKeySet();

    private final Ffi ffi;
    private final Heap heap;

    PaperProvider(Ffi ffi) {
        this.ffi = ffi;
        this.heap = ffi.libc().bind(Heap.class);
    }

    @Override
    public List<DeviceInfo> devices() {
        return List.of(info(0, new ComputeLevel(1, 2)), info(1, new ComputeLevel(10, 0)));
    }

    @Override
    public Context open(int index) {
        open.incrementAndGet();
        return new PaperContext(index);
    }

    private static DeviceInfo info(int index, ComputeLevel level) {
        Extent most = new Extent(64, 64, 64);
        return new DeviceInfo(
                "paper",
                index,
                "Sheet " + index,
                "Mill",
                "1.0",
                (index + 1L) << 30,
                Optional.of(level),
                Arrays.stream(Feature.values())
                        .filter(feature -> feature.level().compareTo(level) <= 0)
                        .collect(Collectors.toSet()),
                new DeviceInfo.Processors(1, Optional.of(8), 100, Optional.of(32), Optional.of(1)),
                new DeviceInfo.Limits(64, most, most, 0, 0, Optional.empty(), Optional.empty()),
                new DeviceInfo.Textures(most, most, most, most, most, 8),
                new DeviceInfo.Traits(
                        Optional.empty(),
                        false,
                        Optional.empty(),
                        Optional.empty(),
                        false,
                        true,
                        Optional.empty(),
                        Optional.empty()));
    }

    private final class PaperContext implements Context {
        private final int index;

        PaperContext(int index) {
            this.index = index;
        }

        @Override
        public long freeBytes() {
            return 0;
        }

        @Override
        public long allocate(long bytes) {
            open.incrementAndGet();
            return heap.calloc(1, bytes);
        }

        @Override
        public void free(long address, long bytes) {
            freePageLocked(address);
        }

        @Override
        public long allocatePageLocked(long bytes) {
            return allocate(bytes);
        }

        @Override
        public void freePageLocked(long address) {
            heap.free(address);
            open.decrementAndGet();
        }

        @Override
        public Queue queue() {
            open.incrementAndGet();
            return new PaperQueue(index);
        }

        @Override
        public boolean isDone(long event) {
            return true;
        }

        @Override
        public void await(long event) {}

        @Override
        public long nanosBetween(long start, long end) {
            return 0;
        }

        @Override
        public void release(long event) {
            open.decrementAndGet();
        }

        @Override
        public Code compile(Source source) {
            open.incrementAndGet();
            compilations.incrementAndGet();
            return new Code() {
                @Override
                public Entry entry(String name) {
                    throw new Failure(ErrorClass.ARGUMENT, "paper has no kernels");
                }

                @Override
                public void close() {
                    open.decrementAndGet();
                }
            };
        }

        @Override
        public void close() {
            open.decrementAndGet();
        }
    }

    private final class PaperQueue implements Queue {
        private final int index;
        private final Collection<Runnable> pending = new ConcurrentLinkedQueue<>();

        PaperQueue(int index) {
            this.index = index;
        }

        @Override
        public void copy(Direction direction, long from, long to, long bytes) {
            pending.add(() -> ffi.view(to, (int) bytes).put(ffi.view(from, (int) bytes)));
        }

        @Override
        public void fill(long address, long pattern, int elementBytes, long count) {
            assertThat(pattern).as("paper is blank, and stays so").isZero();
        }

        @Override
        public void launch(Entry entry, Grid grid, long[] arguments) {
            throw new AssertionError("paper has no kernels");
        }

        @Override
        public long mark() {
            return open.incrementAndGet();
        }

        @Override
        public void after(long event) {}

        @Override
        public void await() {
            if (poisoned.contains(index)) {
                throw new Failure(ErrorClass.DEVICE_LOST, "an illegal address");
            }
            pending.forEach(Runnable::run);
            pending.clear();
        }

        @Override
        public void close() {
            open.decrementAndGet();
        }
    }
}
