package org.backplane.gpu.cuda;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.Map;
import java.util.function.BiConsumer;
import org.backplane.gpu.Grid;
import org.backplane.gpu.Source;
import org.backplane.gpu.spi.Code;
import org.backplane.gpu.spi.Queue;
import org.backplane.gpu.spi.Steps.Direction;
import org.junit.jupiter.api.Test;

/** The double must notice the mistakes that it is there to find. */
class DriverDoubleTest {
    private static final Source NOTHING = Source.ptx(".version 8.0\n.target sm_80\n.entry nothing() { ret; }");

    private static final Map<String, BiConsumer<CudaContext, Queue>> MISTAKES = Map.of(
            "no current context",
            (context, queue) -> {
                context.bound().cuCtxSetCurrent(0);
                context.driver().functions().cuStreamSynchronize(((CudaStream) queue).handle());
            },
            "a stream that was destroyed",
            (context, queue) -> {
                queue.close();
                queue.await();
            },
            "a context that was released",
            (context, queue) -> {
                context.close();
                context.allocate(8);
            },
            "a fill past the end",
            (context, queue) -> queue.fill(context.allocate(8), 0, 4, 3),
            "memory freed too early",
            (context, queue) -> {
                long host = context.allocatePageLocked(8);
                queue.copy(Direction.TO_DEVICE, host, context.allocate(8), 8);
                context.freePageLocked(host);
                queue.await();
            },
            "a module unloaded too early",
            (context, queue) -> {
                try (Code code = context.compile(NOTHING)) {
                    queue.launch(code.entry("nothing"), Grid.covering(1, 1), new long[0]);
                }
                queue.await();
            },
            "a wait during a capture",
            (context, queue) -> context.record(steps -> ((Queue) steps).await()));

    @Test
    void countsEachMistakeOnce() throws Unusable {
        for (var mistake : MISTAKES.entrySet()) {
            DriverDouble driver = new DriverDouble("90");
            CudaContext context = (CudaContext) driver.provider().open(0);
            catchThrowable(() -> mistake.getValue().accept(context, context.queue()));

            assertThat(driver.counters.double_violations()).as(mistake.getKey()).isOne();
        }
    }

    @Test
    void doesNoWorkUntilItIsAwaited() throws Unusable {
        CudaContext context = (CudaContext) new DriverDouble("90").provider().open(0);
        Queue queue = context.queue();
        long device = context.allocate(4);
        long host = context.allocatePageLocked(4);
        queue.fill(device, 42, 4, 1);
        queue.copy(Direction.TO_HOST, device, host, 4);

        assertThat(Toolkit.ACCESS.ffi().view(host, 4).getInt()).isNotIn(0, 42);
        queue.await();
        assertThat(Toolkit.ACCESS.ffi().view(host, 4).getInt()).isEqualTo(42);
    }
}
