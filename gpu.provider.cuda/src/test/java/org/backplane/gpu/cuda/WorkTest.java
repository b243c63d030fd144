package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.backplane.ffi.testing.Jvm;
import org.backplane.gpu.ErrorClass;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Context;
import org.backplane.gpu.spi.Entry;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Recording;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Memory, streams, events and graphs, where CUDA's way differs from what the conformance suite can see. */
class WorkTest extends OnTheDouble {
    private static final Source ADD = Source.portable("KERNEL void add(GLOBAL long *sum, long n) { *sum += n; }");
    private static final Grid ONE = Grid.covering(1, 1);

    @BeforeEach
    void open() throws Unusable {
        open(new DriverDouble("90,90"));
    }

    @Test
    void fillsAnyCountOfWideElementsAndNoMore() {
        long memory = allocate(8 * 41);
        for (long pattern : new long[] {0x8877665544332211L, 0x8000000180000001L}) {
            for (int count = 1; count <= 40; count++) {
                queue.fill(memory, 0, 1, 8 * 41);
                queue.fill(memory, pattern, 8, count);
                ByteBuffer result = read(memory, 8 * 41);
                for (int i = 0; i < 41; i++) {
                    assertThat(result.getLong()).isEqualTo(i < count ? pattern : 0);
                }
            }
        }
    }

    @Test
    void bindsItsContextWhateverTheThreadHadBefore() throws Unusable {
        Context other = keep(driver.provider().open(1));
        long memory = allocate(8);
        other.makeCurrent();
        lent++;
        queue.fill(memory, 7, 4, 1);
        CompletableFuture.runAsync(() -> queue.fill(memory + 4, 1, 4, 1), task -> new Thread(task).start())
                .join();

        assertThat(read(memory, 8).getLong()).isEqualTo(0x1_0000_0007L);
        assertThat(other.freeBytes() - context.freeBytes()).isEqualTo(8);
    }

    @Test
    void aContextThatWasLentOutlastsItsLastShare() throws Unusable {
        int before = driver.counters.double_alive();
        try (Context other = driver.provider().open(1)) {
            other.makeCurrent();
            other.makeCurrent();
            lent++;
        }

        assertThat(driver.counters.double_alive()).isEqualTo(before + 1);
    }

    @Test
    void keepsWorkingWhenAnotherShareOfTheContextIsClosed() throws Unusable {
        long memory = allocate(8);
        queue.fill(memory, 5, 8, 1);
        driver.provider().open(0).close();

        assertThat(read(memory, 8).getLong()).isEqualTo(5);
    }

    @Test
    void ordersStreamsByEvents() {
        Queue first = keep(context.queue());
        long memory = allocate(8);
        long start = first.mark();
        first.fill(memory, 9, 8, 1);
        long end = first.mark();
        queue.after(end);

        assertThat(context.isDone(end)).isFalse();
        assertThat(read(memory, 8).getLong()).isEqualTo(9);
        assertThat(context.isDone(end)).isTrue();
        assertThat(context.nanosBetween(start, end)).isPositive().isEqualTo(-context.nanosBetween(end, start));
        context.release(start);
        context.release(end);
    }

    @Test
    void recordsAGraphThatRunsOnlyWhenReplayed() {
        Entry add = compile(ADD).entry("add");
        long sum = allocate(8);
        queue.fill(sum, 0, 8, 1);
        Recording recording = keep(context.record(steps -> {
                    steps.launch(add, ONE, new long[] {sum, 1});
                    steps.launch(add, ONE, new long[] {sum, 1L << 40});
                })
                .orElseThrow());
        recording.replay(queue);
        recording.replay(queue);

        assertThat(read(sum, 8).getLong()).isEqualTo(2 + (2L << 40));
    }

    @Test
    void endsACaptureThatFails() {
        Entry add = compile(ADD).entry("add");

        assertFails(
                ErrorClass.ARGUMENT,
                () -> context.record(steps -> steps.launch(add, Grid.covering(1, 2048), new long[2])),
                "cuLaunchKernel");
    }

    @Test
    void launchesWithoutAllocating() {
        Entry add = compile(ADD).entry("add");
        long[] arguments = {allocate(8), 1};

        assertThat(Jvm.bytesAllocatedBy(() -> queue.launch(add, ONE, arguments)))
                .isZero();
        queue.await();
    }

    @Test
    void runsOutOfMemoryAndGoesOn() {
        assertFails(ErrorClass.OUT_OF_MEMORY, () -> context.allocate(1L << 50), "CUDA_ERROR_OUT_OF_MEMORY");
        assertFails(ErrorClass.OUT_OF_MEMORY, () -> context.allocatePageLocked(1L << 50), "cuMemHostAlloc");
        assertThat(allocate(1)).isNotZero();
    }

    @Test
    void losesTheDeviceToAnIllegalAddress() throws Unusable {
        Context doomed = new DriverDouble("90").provider().open(0);
        Queue stream = doomed.queue();
        stream.launch(doomed.compile(ADD).entry("add"), ONE, new long[] {doomed.allocate(8) + 8, 1});

        assertFails(ErrorClass.DEVICE_LOST, stream::await, "CUDA_ERROR_ILLEGAL_ADDRESS");
        assertFails(ErrorClass.DEVICE_LOST, () -> doomed.allocate(8), "CUDA_ERROR_ILLEGAL_ADDRESS");
    }
}
